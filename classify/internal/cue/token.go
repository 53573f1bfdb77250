package cue

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/guidance/codespan"
)

// A token is the hash of a word's stem, of a sign, or of a form such as <path>.
type token uint64

// The tokens that stand for a position or a form. Phrases spell them as formNames does.
const (
	tokenStart token = iota + 1
	tokenEnd
	tokenCommand
	tokenPath
	tokenVariable
	tokenFlag
	tokenVersion
	tokenNumber
	tokenURL
	tokenName
	tokenGit
	tokenAgentFile
	tokenSetupFile
	tokenGuideFile
	tokenTracker
)

var formNames = [...]string{
	"^", "$", "<command>", "<path>", "<variable>", "<flag>", "<version>", "<number>", "<url>", "<name>", "<git>",
	"<agent-file>", "<setup-file>", "<guide-file>", "<tracker>",
}

// formNamed returns 0 for a word that names no form.
func formNamed(word string) token { return token(slices.Index(formNames[:], word) + 1) }

// appendProse adds the tokens of a sentence. A code span, path or identifier becomes the one token of its form.
func (l *Lexicon) appendProse(tokens []token, text string) []token {
	code := codespan.Scanner{Text: text}
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == ' ':
			if strings.HasPrefix(text, " - ") || strings.HasPrefix(text, " -- ") {
				tokens = append(tokens, hash("—"))
			}
		case r == '`':
			span, closed := code.At(len(code.Text) - len(text))
			if closed {
				from, to := span.Inside()
				tokens = append(tokens, l.spanForm(code.Text[from:to]))
			}
			size = span.To - span.From
		case isWordRune(r):
			var plain bool
			size, plain = wordLength(text)
			if plain {
				tokens = append(tokens, stem(text[:size]))
			} else {
				tokens = l.appendCompound(tokens, text[:size])
			}
		case strings.HasPrefix(text, "->") || strings.HasPrefix(text, "=>"):
			tokens, size = append(tokens, hash("→")), 2
		case r >= utf8.RuneSelf && !unicode.In(r, unicode.Mn, unicode.Space) || strings.ContainsRune(":;?|=", r):
			tokens = append(tokens, hash(text[:size])) // Chinese and Japanese have a token for each character.
		}
		text = text[size:]
	}
	return tokens
}

// firstUnspacedRune starts the block of Thai, the first script in Unicode that has no spaces between words.
const firstUnspacedRune = 0x0E00

// isWordRune reports whether r is a digit, or a letter of a script that puts spaces between words.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return r < firstUnspacedRune && unicode.IsLetter(r)
}

// wordLength measures the word that text starts with, and reports whether it is letters alone. Signs between letters
// belong to it, as in "don't" and "cmd/main.go". A hyphen separates two words.
func wordLength(text string) (n int, plain bool) {
	plain = true
	for n < len(text) {
		if c := text[n] | 0x20; 'a' <= c && c <= 'z' {
			n++
			continue
		}
		if text[n] == ' ' {
			break
		}
		r, size := utf8.DecodeRuneInString(text[n:])
		if strings.HasPrefix(text[n:], "://") {
			size = len("://")
		} else if !isWordRune(r) && !strings.ContainsRune("'’./_", r) {
			break
		}
		if next, _ := utf8.DecodeRuneInString(text[n+size:]); !isWordRune(r) && !isWordRune(next) {
			break
		}
		plain = plain && (r >= utf8.RuneSelf || r == '\'')
		n += size
	}
	return n, plain
}

// appendCompound adds a word that has digits or signs in it.
func (l *Lexicon) appendCompound(tokens []token, word string) []token {
	if strings.Count(word, "/") == 1 && !strings.ContainsAny(word, "._") { // As in "build/test".
		left, right, _ := strings.Cut(word, "/")
		return append(tokens, stem(left), stem(right))
	}
	if form := l.wordForm(word); form != tokenName || strings.Contains(word, "_") {
		return append(tokens, form)
	}
	return append(tokens, stem(word))
}

// stem hashes a word in lower case, without its apostrophes and its English ending. The stems need not be words:
// "cache", "caches", "cached" and "caching" only have to agree.
func stem(word string) token {
	var buffer [32]byte
	b := buffer[:0]
	for _, r := range word {
		if r < utf8.RuneSelf && r != '\'' {
			b = append(b, byte(r)|0x20)
		} else if r != '\'' && r != '’' {
			b = utf8.AppendRune(b, unicode.ToLower(r))
		}
	}
	if n := len(b); n > 3 && b[n-1] == 's' && b[n-2] != 's' {
		b = b[:n-1]
	}
	switch n := len(b); {
	case n > 5 && string(b[n-3:]) == "ing" && !isNoun(b):
		b = b[:n-3]
	case n > 4 && string(b[n-2:]) == "ed" && b[n-3] != 'e':
		b = b[:n-2]
	case n > 4 && b[n-1] == 'e':
		b = b[:n-1]
	case n == 4 && b[n-1] == 'e':
		return hash(b) // Keep the e of a short word, or "note" would match "not".
	}
	switch n := len(b); {
	case n > 3 && b[n-1] == 'y':
		b[n-1] = 'i'
	case n > 3 && b[n-1] == b[n-2]:
		b = b[:n-1]
	}
	return hash(b)
}

// hash is FNV-1a.
func hash[Text string | []byte](text Text) token {
	h := token(14695981039346656037)
	for i := range len(text) {
		h = (h ^ token(text[i])) * 1099511628211
	}
	return h
}

// then returns the hash of the phrase t followed by one more token.
func (t token) then(next token) token {
	return ((t<<23 | t>>41) + next) * 0x9E3779B97F4A7C15
}

// isNoun reports whether a word in -ing means something other than its verb, and so keeps its ending.
func isNoun(word []byte) bool {
	switch string(word) {
	case "packaging", "tooling", "finding", "setting", "staging", "learning", "reasoning", "missing", "profiling",
		"bundling", "heading", "versioning":
		return true
	}
	return false
}
