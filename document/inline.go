package document

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/guidance/codespan"
)

// erased marks a byte that is markup. Parse has removed every real NUL.
const erased = 0

// maxEntityBytes is the length of the longest character reference, &CounterClockwiseContourIntegral;.
const maxEntityBytes = 33

var mayBeMarkup = [256]bool{
	'`': true, '\\': true, '&': true, '<': true, '[': true, ']': true, '*': true, '_': true, '~': true,
}

// stripped is a text whose inline markup has been found.
type stripped struct {
	original   string
	kept       string // The original with its markup erased, so that the offsets of the two agree.
	links      []linkOffsets
	entityEnds map[int]int // From where a decoded character ends in kept to where its reference, such as &amp;, does.
}

type linkOffsets struct{ labelFrom, labelTo, targetFrom, targetTo int }

// plain returns the text without its markup.
func (s *stripped) plain() string { return strings.ReplaceAll(s.kept, string(rune(erased)), "") }

// plainLine removes the inline markup of one line.
func plainLine(text string) string {
	s := strip(text)
	return singleLine(s.plain())
}

// strip erases emphasis, comments, struck-out text, images and link targets in one pass. Code spans and line breaks
// stay. It is more cautious than CommonMark, since guidance is full of bare globs and __names__.
func strip(text string) stripped {
	s := stripper{text: text, code: codespan.Scanner{Text: text}}
	for i := 0; i < len(text); {
		if mayBeMarkup[text[i]] {
			i = s.step(i)
		} else {
			i++
		}
	}
	result := stripped{original: text, kept: text, links: s.links, entityEnds: s.entityEnds}
	if s.out != nil {
		result.kept = string(s.out)
	}
	return result
}

type stripper struct {
	text     string
	out      []byte // A copy of text, made when something is first erased.
	code     codespan.Scanner
	brackets []int
	openers  map[string]int  // Where each run of emphasis was opened.
	absent   map[string]bool // Closers that the rest of the text lacks; looking again would be quadratic.

	links      []linkOffsets
	entityEnds map[int]int
}

// step handles the markup at i, and returns where to go on.
func (s *stripper) step(i int) int {
	rest := s.text[i:]
	switch rest[0] {
	case '`':
		span, _ := s.code.At(i)
		return span.To
	case '\\':
		if len(rest) > 1 && strings.IndexByte("*_[]<>#|`\n", rest[1]) >= 0 {
			s.erase(i, i+1)
			return i + 2
		}
	case '&':
		return s.entity(i)
	case '<':
		return s.angle(i)
	case '[':
		s.brackets = append(s.brackets, i)
	case ']':
		return s.link(i)
	case '*', '_', '~':
		return s.emphasis(i, rest[:runLength(rest)])
	}
	return i + 1
}

// entity decodes a character reference such as &amp;. Without its semicolon it is text, as in "?a=1&copy=2".
func (s *stripper) entity(i int) int {
	length := strings.IndexByte(s.text[i:min(len(s.text), i+maxEntityBytes)], ';') + 1
	if length == 0 {
		return i + 1
	}
	decoded := html.UnescapeString(s.text[i : i+length])
	undecoded := decoded != ";" && strings.HasSuffix(decoded, ";")
	if undecoded || len(decoded) > length || strings.ContainsAny(s.text[i+1:i+length], "& \n") {
		return i + 1
	}
	if strings.TrimSpace(decoded) == "" {
		decoded = " "
	}
	s.erase(i, i+length)
	copy(s.out[i:], decoded)
	if s.entityEnds == nil {
		s.entityEnds = map[int]int{}
	}
	s.entityEnds[i+len(decoded)] = i + length
	return i + length
}

func (s *stripper) angle(i int) int {
	rest := s.text[i:]
	if strings.HasPrefix(rest, "<!--") {
		end := s.after(i, "-->")
		s.erase(i, end)
		return max(i+1, end)
	}
	inner, _, closed := strings.Cut(rest[1:min(len(rest), maxHeadingBytes)], ">")
	name, _, _ := strings.Cut(strings.Trim(inner, "/"), " ")
	isHTML := isLayout(name) || name == "code"
	oftenPlaceholder := name == "source" || name == "table" || name == "summary"
	if !closed || !isHTML || oftenPlaceholder {
		return i + 1 // A placeholder, such as <name>.
	}
	s.erase(i, i+len(inner)+2)
	if name == "br" || name == "td" || name == "th" {
		s.out[i] = ' '
	}
	return i + len(inner) + 2
}

func (s *stripper) link(i int) int {
	if len(s.brackets) == 0 {
		return i + 1
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	if !strings.HasPrefix(s.text[i:], "](") {
		return i + 1
	}
	end := s.after(i, ")")
	if end < 0 {
		return i + 1
	}
	s.erase(open, open+1)
	s.erase(i, end)
	if open > 0 && s.text[open-1] == '!' && i-open < maxHeadingBytes {
		s.erase(open-1, i)
	}
	from, to := linkTarget(s.text[:end-1], i+len("]("))
	s.links = append(s.links, linkOffsets{open + 1, i, from, to})
	return end
}

// linkTarget returns the bounds of the target in text[start:], without its angle brackets or title.
func linkTarget(text string, start int) (from, to int) {
	from, ends := skipBlanks(text, start), " \t\n"
	if strings.HasPrefix(text[from:], "<") {
		from, ends = from+1, ">\n"
	}
	if length := strings.IndexAny(text[from:], ends); length >= 0 {
		return from, from + length
	}
	return from, len(text)
}

func (s *stripper) emphasis(i int, run string) int {
	end := i + len(run)
	if len(run) > 3 || run[0] == '~' && len(run) != 2 {
		return end
	}
	before, _ := utf8.DecodeLastRuneInString(" " + s.text[max(0, i-utf8.UTFMax):i])
	after, _ := utf8.DecodeRuneInString(s.text[end:min(len(s.text), end+utf8.UTFMax)] + " ")
	inWord := func(r rune) bool { return run != "**" && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	open, opened := s.openers[run]
	// A slash or a dot beside a star makes it part of a glob.
	closes := !unicode.IsSpace(before) && !inWord(after) && (before != '/' || len(run) == 2 && after != '/')
	opens := !unicode.IsSpace(after) && !inWord(before) && before != '/' && after != '/' &&
		(after != '.' || len(run) == 2)
	switch {
	case opened && closes:
		delete(s.openers, run)
		if run == "__" && isLowerCaseName(s.text[open+2:i]) {
			break // As in __init__.
		}
		s.erase(open, open+len(run))
		s.erase(i, end)
		if run == "~~" {
			s.strikeOut(open, i)
		}
	case opens:
		if s.openers == nil {
			s.openers = map[string]int{}
		}
		s.openers[run] = i
	}
	return end
}

func isLowerCaseName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsUpper(r) })
}

// strikeOut erases text together with its links.
func (s *stripper) strikeOut(start, end int) {
	s.erase(start, end)
	for len(s.links) > 0 && s.links[len(s.links)-1].labelFrom > start {
		s.links = s.links[:len(s.links)-1]
	}
}

// after returns the position after the next closer, or -1.
func (s *stripper) after(from int, closer string) int {
	if !s.absent[closer] {
		if n := strings.Index(s.text[from:], closer); n >= 0 {
			return from + n + len(closer)
		}
		if s.absent == nil {
			s.absent = map[string]bool{}
		}
		s.absent[closer] = true
	}
	return -1
}

func (s *stripper) erase(start, end int) {
	if s.out == nil {
		s.out = []byte(s.text)
	}
	for i := start; i < end; i++ {
		if s.out[i] != '\n' {
			s.out[i] = erased
		}
	}
}

func runLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, text[:1]))
}

// singleLine puts text on one line with single spaces. A break between two Chinese or Japanese characters is no space.
func singleLine(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\n") && !strings.Contains(text, "\t") {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for row := range strings.Lines(text) {
		last, _ := utf8.DecodeLastRuneInString(out.String())
		first, _ := utf8.DecodeRuneInString(row)
		joined := out.Len() == 0 || isUnspaced(last) && isUnspaced(first)
		for word := range strings.FieldsSeq(row) {
			if !joined {
				out.WriteByte(' ')
			}
			out.WriteString(word)
			joined = false
		}
	}
	return out.String()
}

func isUnspaced(r rune) bool {
	return r >= '、' &&
		(unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("、。，：；ー", r))
}
