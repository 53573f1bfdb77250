package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/guidance/codespan"
)

// A piece is a word, number, mark or code span, before phrases are joined.
type piece struct {
	kind     Kind
	from, to int
	joined   bool
}

func (p piece) text(whole string) string { return whole[p.from:p.to] }

func split(pieces []piece, text string) []piece {
	code := codespan.Scanner{Text: text}
	joined := false
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		next := piece{Mark, at, at + size, joined}
		switch end := next.to; {
		case r == ' ' || r == '"' || r == '\ufe0f': // The last follows many an emoji.
			at, joined = end, false
			continue
		case r == '-' && at > 0 && text[at-1] != ' ' && startsWord(text[end:]):
			at, joined = end, true
			continue
		case r == '`':
			span, closed := code.At(at)
			if at, joined = span.To, false; closed {
				next.kind = Code
				next.from, next.to = span.Inside()
				pieces = append(pieces, next)
			}
			continue
		case isUnspaced(r):
			next.kind = Plain
		case startsWord(text[at:]):
			next.kind, next.to = wordAt(text, at)
		}
		pieces = append(pieces, next)
		at, joined = next.to, false
	}
	return pieces
}

func startsWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_') && !isUnspaced(r)
}

// isUnspaced reports whether a character is Chinese or Japanese, where each is a piece of its own.
func isUnspaced(r rune) bool {
	return r >= '々' && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// wordAt measures a word or number. Signs inside it, as in "node.js", "don't" and "1,500", do not end it.
func wordAt(text string, start int) (kind Kind, end int) {
	if end = numberEnd(text, start); end > start {
		return Number, end
	}
	for end < len(text) {
		if text[end] >= 'a' && text[end] <= 'z' {
			end++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		inside := (r == '.' || r == '/' || r == '\'' || r == '’') && startsWord(text[end+size:])
		if !inside && !startsWord(text[end:]) {
			break
		}
		end += size
	}
	if rest := text[end:]; strings.HasPrefix(rest, "++") || strings.HasPrefix(rest, "# ") {
		end += len(rest) - len(strings.TrimLeft(rest, "+#")) // C++ and C#.
	}
	return Plain, end
}

// numberEnd returns the end of the number at start, or start if there is none. A short unit may follow it, as in "5s".
func numberEnd(text string, start int) int {
	isDigit := func(at int) bool { return at < len(text) && text[at] >= '0' && text[at] <= '9' }
	end := start
	if text[end] == 'v' {
		end++
	}
	if !isDigit(end) {
		return start
	}
	for isDigit(end) || isDigit(end+1) && (text[end] == '.' || text[end] == ',' && isDigit(end+3)) {
		end++
	}
	if strings.HasPrefix(text[end:], ".x") {
		end += len(".x")
	}
	if rest := strings.TrimLeft(text[end:], "abcdefghijklmnopqrstuvwxyzBGKM"); rest != text[end:] && startsWord(rest) {
		return start // A name, such as "2fa3" or "3rd_party".
	}
	return end
}
