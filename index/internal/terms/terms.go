// Package terms cuts text into the terms that are indexed and searched for.
//
// Bleve's stock English analyzer drops "not" and "before", keeps getUserByID whole, and reduces C++ to "c". Guidance
// needs the opposite of each, so every word is kept, identifiers are indexed whole and in parts, and Chinese, Japanese
// and Korean are cut into overlapping pairs.
package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Version changes whenever the same text would give other terms, which makes every stored index obsolete.
const Version = 2

const maxTermBytes = 100 // A longer term is encoded data, which nobody searches for.

// A Token is a word, or an identifier made of words.
type Token struct {
	Exact      string // In lower case and without accents.
	Stem       string // Empty for an identifier, whose words follow it as tokens of their own.
	Start, End int    // Byte offsets in the text.
	Part       bool   // A piece of the mixed-case word before it, as "User" is of getUser.
}

// An Analyzer remembers the stems that it has worked out. The zero value is ready; it is not safe for concurrent use.
type Analyzer struct{ words map[string]forms }

type forms struct{ exact, stem string }

// Tokens yields the tokens of text in order.
func (a *Analyzer) Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for i := 0; i < len(text); {
			r, size := utf8.DecodeRuneInString(text[i:])
			end, more := i+size, true
			switch plain := plainWordEnd(text, i); {
			case plain > i:
				end, more = plain+1, yield(a.word(text, i, plain))
			case isUnspaced(r):
				end = runEnd(text, i, isUnspaced)
				more = pairs(text, i, end, yield)
			case isWord(r) && !unicode.IsMark(r):
				end = identifierEnd(text, i)
				more = a.identifier(text, i, end, yield)
			}
			if i = end; !more {
				return
			}
		}
	}
}

// Stems returns the stems of the whole words of text.
func (a *Analyzer) Stems(text string) (stems []string) {
	for token := range a.Tokens(text) {
		if token.Stem != "" && !token.Part {
			stems = append(stems, token.Stem)
		}
	}
	return stems
}

// identifier yields a word; or a name such as --no-verify, src/a.ts or C++, and then its words.
func (a *Analyzer) identifier(text string, start, end int, yield func(Token) bool) bool {
	from := start
	for from > 0 && start-from < 2 && text[from-1] == '-' {
		from--
	}
	next := runEnd(text[:end], start, isWord)
	if (next < end || from < start) && end-from <= maxTermBytes &&
		!yield(Token{Exact: fold(text[from:end]), Start: from, End: end}) {
		return false
	}
	for start < end {
		if !a.wordAndParts(text, start, next, yield) {
			return false
		}
		start = runEnd(text[:end], next, func(r rune) bool { return !isWord(r) })
		next = runEnd(text[:end], start, isWord)
	}
	return true
}

func (a *Analyzer) wordAndParts(text string, start, end int, yield func(Token) bool) bool {
	if end-start > maxTermBytes {
		return true
	}
	whole := a.word(text, start, end)
	if whole.Exact != "" && !yield(whole) {
		return false
	}
	for from, to := start, partEnd(text[:end], start); from < end &&
		to-from < end-start; from, to = to, partEnd(text[:end], to) {
		part := a.word(text, from, to)
		if part.Part = true; part.Exact != "" && !yield(part) {
			return false
		}
	}
	return true
}

func (a *Analyzer) word(text string, start, end int) Token {
	f, known := a.words[text[start:end]]
	if !known {
		word := strings.Clone(text[start:end]) // A substring would keep the whole text in memory.
		f.exact = fold(word)
		stemmer := snowballstem.NewEnv(f.exact)
		english.Stem(stemmer)
		f.stem = stemmer.Current()
		if a.words == nil {
			a.words = map[string]forms{}
		}
		a.words[word] = f
	}
	return Token{Exact: f.exact, Stem: f.stem, Start: start, End: end}
}

// pairs yields each two neighbouring characters, or the only one.
func pairs(text string, start, end int, yield func(Token) bool) bool {
	for i, r := range text[start:end] {
		from := start + i
		_, size := utf8.DecodeRuneInString(text[from+utf8.RuneLen(r) : end])
		to := from + utf8.RuneLen(r) + size
		pair := norm.NFKC.String(text[from:to])
		if !yield(Token{Exact: pair, Stem: pair, Start: from, End: to}) {
			return false
		}
		if to == end {
			break
		}
	}
	return true
}

// plainWordEnd is a shortcut for most words: it returns the end of one that is in lower case between two spaces, or
// else start.
func plainWordEnd(text string, start int) int {
	end := start
	for end < len(text) && isLower(text[end]) {
		end++
	}
	if start == 0 || text[start-1] != ' ' || end == len(text) || text[end] != ' ' || end-start > maxTermBytes {
		return start
	}
	return end
}

// identifierEnd returns where a run of words that are joined by punctuation ends.
func identifierEnd(text string, i int) int {
	for {
		end := runEnd(text, i, isWord)
		next := runEnd(text, end, func(r rune) bool { return r == '_' || r == '-' || r == '.' || r == '/' || r == ':' })
		if r, _ := utf8.DecodeRuneInString(text[next:]); next > end && isWord(r) {
			i = next
			continue
		}
		for _, suffix := range []string{"++", "#"} {
			if strings.HasPrefix(text[end:], suffix) {
				return end + len(suffix)
			}
		}
		return end
	}
}

// partEnd returns where a change of case divides a word: get|User|By|ID and HTTP|Server, but URLs and iOS.
func partEnd(text string, start int) int {
	var last rune
	for i, r := range text[start:] {
		if i > 0 && unicode.IsUpper(r) {
			rest := text[start+i+utf8.RuneLen(r):]
			startsWord := len(rest) >= 2 && isLower(rest[0]) && isLower(rest[1])
			if unicode.IsLower(last) && i > 1 || startsWord {
				return start + i
			}
		}
		last = r
	}
	return len(text)
}

func runEnd(text string, start int, in func(rune) bool) int {
	for i, r := range text[start:] {
		if !in(r) {
			return start + i
		}
	}
	return len(text)
}

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

func isWord(r rune) bool {
	if r < utf8.RuneSelf {
		return isLower(byte(r)|0x20) || r >= '0' && r <= '9'
	}
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) &&
		!isUnspaced(r) && !unicode.Is(unicode.Variation_Selector, r)
}

func isUnspaced(r rune) bool {
	return r >= 0x0e00 &&
		(r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// fold removes case, accents and width.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}
