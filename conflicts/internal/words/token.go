package words

import (
	"cmp"
	"strings"
)

// Kind says what a [Token] is.
type Kind uint8

// The kinds of token.
const (
	Plain  Kind = iota // A word, or a phrase that lore knows.
	Code               // A code span.
	Number             // Digits, with their dots and commas, and a version's "v" or ".x".
	Mark               // Punctuation.
)

// A Token is one piece of a statement.
type Token struct {
	*Word
	Text string // As written. That of Code has no backticks.
	From int    // Where Text starts in what was scanned.
	Kind Kind
	// Joined says that a hyphen ties it to the token before it, as "patterns" in "anti-patterns".
	Joined bool
}

// Is reports whether the token has any of the roles.
func (t Token) Is(roles Role) bool { return t.Roles&roles != 0 }

// IsMark reports whether the token is one of these punctuation marks.
func (t Token) IsMark(marks string) bool { return t.Kind == Mark && strings.Contains(marks, t.Key) }

// A Scanner cuts text into tokens. It remembers the words that it has met, and is not safe for concurrent use.
type Scanner struct {
	*Lexicon
	met    map[string]*node // By spelling.
	pieces []piece
}

// NewScanner returns a scanner that knows the lexicon's words.
func NewScanner(lexicon *Lexicon) *Scanner {
	return &Scanner{Lexicon: lexicon, met: map[string]*node{}}
}

// Append adds the tokens of a text. Of several known phrases that start at one place, the longest wins.
func (s *Scanner) Append(tokens []Token, text string) []Token {
	s.pieces = split(s.pieces[:0], text)
	for rest := s.pieces; len(rest) > 0; {
		first, length := rest[0], 1
		var word *Word
		if first.kind == Code {
			word = s.codeWord(first.text(text))
		} else {
			word, length = s.longestPhrase(rest, text)
		}
		tokens = append(tokens, Token{word, text[first.from:rest[length-1].to], first.from, first.kind, first.joined})
		rest = rest[length:]
	}
	return tokens
}

func (s *Scanner) longestPhrase(pieces []piece, text string) (word *Word, length int) {
	at := s.first(pieces[0].text(text))
	word, length = at.word, 1
	for i := 1; at.next != nil && i < len(pieces) && pieces[i].kind != Code; i++ {
		if at = at.next[s.first(pieces[i].text(text)).stem]; at == nil {
			break
		}
		if at.word != nil {
			word, length = at.word, i+1
		}
	}
	return word, length
}

// first returns the node of a single word. It always has a Word.
func (s *Scanner) first(spelling string) *node {
	if known := s.met[spelling]; known != nil {
		return known
	}
	lower := normal(spelling)
	found := node{stem: stem(lower)}
	if known := s.root.next[found.stem]; known != nil {
		found = *known
	}
	if found.word = cmp.Or(s.exact[lower], found.word); found.word == nil {
		found.word = &Word{Key: found.stem}
	}
	s.met[spelling] = &found
	return &found
}

// codeWord returns the Word of a code span. Code has no role in the sentence, but may name an option or a runtime.
func (s *Scanner) codeWord(code string) *Word {
	word := &Word{Key: strings.TrimRight(strings.TrimSuffix(code, "()"), "/")}
	if known := s.names[strings.ToLower(code)]; known != nil {
		word.Options, word.Roles = known.Options, known.Roles&Versioned
	}
	return word
}

func normal(spelling string) string { return strings.ReplaceAll(strings.ToLower(spelling), "’", "'") }
