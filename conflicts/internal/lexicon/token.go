package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is how a token is written.
type Form uint16

// The forms.
const (
	Plural     Form = 1 << iota // Or, of a verb, the third person.
	Gerund                      // Ends in -ing.
	Past                        // Ends in -ed.
	Capital                     // Starts with one, and is not the first word.
	Identifier                  // Has a dot, slash, underscore or inner capital.
	Code                        // In backticks or quotation marks.
	Ideograph                   // Chinese or Japanese.

	numeric
	mark
	glued // A hyphen ties it to the next piece.
	whole // A span that is one token.

	// Named forms make a word the name of something.
	Named = Capital | Identifier | Code
)

// A Token is one occurrence of a word.
type Token struct {
	*Word
	Text string
	Form Form
}

// Written reports whether the token has any of the forms.
func (t Token) Written(forms Form) bool { return t.Form&forms != 0 }

// Circumstances returns the facets that the token names.
func (t Token) Circumstances() Facets {
	if t.Is(NeedsCapital) && !t.Written(Named) && !unicode.IsUpper(rune(t.Text[0])) {
		return 0
	}
	return t.Facets
}

// Tokens appends the tokens of one statement to tokens. The longest known phrase wins.
func (l *Lexicon) Tokens(tokens []Token, text string) []Token {
	l.pieces = l.scan(l.pieces[:0], text)
	titled := isTitled(l.pieces)
	tokens = slices.Grow(tokens, len(l.pieces))
	for i := 0; i < len(l.pieces); {
		rest := l.pieces[i:]
		word, n := l.match(text, rest, i > 0 && l.pieces[i-1].form&glued != 0)
		form := rest[0].form&Named | rest[n-1].form&^Capital
		if word.Is(Verb) && n > 1 {
			form = rest[0].form
		}
		if i == 0 || titled || len(tokens) > 0 && tokens[len(tokens)-1].Role.Ends() && word.Is(Verb) {
			form &^= Capital
		}
		if word != nil && !interrupts(tokens, word) {
			if word.Role == Number && isPort(text[:rest[0].start], rest[0]) {
				tokens = append(tokens, Token{Word: l.Word("port"), Text: "port"})
			}
			tokens = append(tokens, Token{Word: word, Text: text[rest[0].start:rest[n-1].end], Form: form})
		}
		i += n
	}
	return tokens
}

// interrupts reports whether a word such as "therefore" stands within a clause, where it ends nothing.
func interrupts(before []Token, w *Word) bool {
	if w.Role != Break || len(w.Name) <= len("but") || len(before) == 0 {
		return false
	}
	last := before[len(before)-1]
	return last.Role == Copula || last.Role == Must || last.Role == Pronoun && last.Name != "it"
}

// isTitled reports whether text is in title case or capitals, where a capital does not mark a name.
func isTitled(pieces []piece) bool {
	return len(pieces) > 2 && !slices.ContainsFunc(pieces, func(p piece) bool {
		return p.form&(Capital|Code|mark|numeric) == 0
	}) && pieces[0].form&Capital != 0 && pieces[1].form&Capital != 0 && pieces[2].form&Capital != 0
}

// isPort recognises the number of :8080 and localhost:8080.
func isPort(before string, number piece) bool {
	host, ok := strings.CutSuffix(before, ":")
	return ok && len(number.lower) >= 4 && (isLoopback(host) || strings.HasSuffix(host, "`") || strings.HasSuffix(host, " "))
}

func isLoopback(host string) bool {
	return strings.HasSuffix(host, "localhost") || strings.HasSuffix(host, "127.0.0.1") || strings.HasSuffix(host, "0.0.0.0")
}

// match returns the word at the start of pieces and the number of pieces that it takes. The word is nil for
// punctuation that means nothing.
func (l *Lexicon) match(text string, pieces []piece, inCompound bool) (*Word, int) {
	p := pieces[0]
	if p.form&whole != 0 {
		return l.span(text[p.start:p.end]), 1
	}
	if p.stemmed == nil {
		p.exact, p.stemmed = l.exact.next[p.lower], l.stemmed.child(p.stem)
	}
	grammar, g := longest(p.exact, pieces, func(p piece) string { return p.lower })
	content, c := longest(p.stemmed, pieces, func(p piece) string { return p.stem })
	if g > 1 && g < len(pieces) && pieces[g].form&mark == 0 {
		if _, n := longest(l.stemmed.next[pieces[g-1].stem], pieces[g-1:], func(p piece) string { return p.stem }); n > 1 {
			grammar, g = longest(p.exact, pieces[:g-1], func(p piece) string { return p.lower }) // In the past tense.
		}
	}
	switch {
	case p.lower == ":" && len(pieces) > 1 && pieces[1].start == p.end && pieces[1].lower == "1":
		return nil, 2 // The rest of a ratio.
	case p.form&mark != 0 && p.lower == ":" && len(pieces) > 1 && pieces[1].start == p.end && pieces[1].form&Ideograph == 0:
		return nil, 1 // As in an address or a script's name.
	case g > 0 && grammar.Bound == Through && len(pieces) > 1 && pieces[1].form&numeric != 0 && p.start > 0 && isDigit(text[p.start-1]):
		return l.grammar("thru", Filler), 1 // The dash of a range ends no clause.
	case g > 0 && g >= c && !inCompound && (pieces[g-1].form&glued == 0 || grammar.Value > 1):
		return grammar, g
	case p.form&numeric != 0 && c < 2 && !inCompound:
		return l.number, 1
	case c > 0:
		return content, c
	case p.form&mark != 0:
		return nil, 1
	case p.form&Ideograph != 0:
		return l.ideographs(text, pieces)
	}
	p.stemmed.word = cmp.Or(l.verbOf(p.stem), &Word{Name: p.lower})
	return p.stemmed.word, 1
}

// verbOf returns the known verb from which a noun is derived, as "allocation" and "assignment" are, or nil.
func (l *Lexicon) verbOf(stem string) *Word {
	for _, ending := range [][2]string{{"ation", "at"}, {"ation", ""}, {"ement", ""}, {"ment", ""}} {
		if base, ok := strings.CutSuffix(stem, ending[0]); ok && len(base) > 4 {
			if n := l.stemmed.next[base+ending[1]]; n != nil && n.word.Is(Verb) && !n.word.Is(Light) {
				return n.word
			}
		}
	}
	return nil
}

func longest(n *node, pieces []piece, key func(piece) string) (word *Word, length int) {
	for i := 1; n != nil; i++ {
		if n.word != nil {
			word, length = n.word, i
		}
		if n.next == nil || i == len(pieces) {
			break
		}
		n = n.next[key(pieces[i])]
	}
	return word, length
}

// ideographs makes a word of unknown Chinese or Japanese: a run of katakana, or else one character, since there is
// no telling where words end. Hiragana is inflection, and is dropped.
func (l *Lexicon) ideographs(text string, pieces []piece) (*Word, int) {
	first := func(p piece) rune { r, _ := utf8.DecodeRuneInString(text[p.start:]); return r }
	if unicode.Is(unicode.Hiragana, first(pieces[0])) {
		return nil, 1
	}
	n := slices.IndexFunc(pieces, func(p piece) bool { return first(p) < 'ァ' || first(p) > 'ー' })
	if n < 0 {
		n = len(pieces)
	}
	if n > 1 {
		return l.span(text[pieces[0].start:pieces[n-1].end]), n
	}
	character := l.span(text[pieces[0].start:pieces[0].end])
	character.Traits |= Broad
	return character, 1
}

// span returns the word of a code span. It is never grammar, so `any` is a thing, and `unwrap()` is the word unwrap.
func (l *Lexicon) span(text string) *Word {
	if word := l.spans[text]; word != nil {
		return word
	}
	name := strings.TrimPrefix(strings.TrimSpace(text), "./")
	if call, ok := strings.CutSuffix(name, "()"); ok {
		name = strings.TrimPrefix(call, ".")
	} else if strings.Contains(name, "-") {
		name = strings.TrimSuffix(name, ":") // A trailer or a header.
	}
	if name = strings.TrimSuffix(name, "!"); name == "" {
		name = text
	}
	word := l.known(name)
	if word == nil {
		n := l.stemmed.child(l.lexeme(name).stem)
		if n.word == nil {
			n.word = &Word{Name: name}
		}
		word = n.word
	}
	if open := strings.IndexByte(name, '('); open > 0 && strings.HasSuffix(name, ")") && word.Parts == nil && !strings.Contains(name[:open], " ") {
		word.Parts = Set{l.span(name[:open])} // A call with arguments speaks of its function.
	}
	l.spans[text] = word
	return word
}

// known returns the option or hyphenated word that a span of several pieces spells, such as `date-fns`, or nil.
func (l *Lexicon) known(name string) *Word {
	if len(name) > 40 || name == "" {
		return nil
	}
	pieces := l.scan(nil, name)
	if len(pieces) < 2 {
		return nil
	}
	word, n := longest(l.stemmed.next[pieces[0].stem], pieces, func(p piece) string { return p.stem })
	if n < len(pieces) || len(word.Options) == 0 && !strings.Contains(name, "-") {
		return nil
	}
	return word
}
