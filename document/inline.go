package document

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// erased marks a byte that is markup. Parse has removed every real NUL.
const erased = 0

var mayBeMarkup = [256]bool{'`': true, '\\': true, '&': true, '<': true, '[': true, ']': true, '*': true, '_': true, '~': true}

// plainLine removes the inline markup of one line.
func plainLine(text string) string {
	return squeeze(plain(text))
}

// plain removes emphasis, comments, struck-out text, images and link targets in one pass. Code spans and line breaks
// stay. It is more cautious than CommonMark, since guidance is full of bare globs and __names__.
func plain(text string) string {
	s := stripper{text: text}
	for i := 0; i < len(text); {
		if mayBeMarkup[text[i]] {
			i = s.step(i)
		} else {
			i++
		}
	}
	if s.out != nil {
		text = string(slices.DeleteFunc(s.out, func(c byte) bool { return c == erased }))
	}
	if s.entities {
		return html.UnescapeString(text)
	}
	return text
}

type stripper struct {
	text     string
	out      []byte // A copy of text, made when something is first erased.
	brackets []int
	openers  map[string]int  // Where each run of emphasis was opened.
	absent   map[string]bool // Closers that the rest of the text lacks; looking again would be quadratic.
	entities bool
}

// step handles the markup at i, and returns where to go on.
func (s *stripper) step(i int) int {
	rest := s.text[i:]
	switch rest[0] {
	case '`':
		run := rest[:runLength(rest)]
		return max(i+len(run), s.after(i+len(run), run))
	case '\\':
		if len(rest) > 1 && strings.IndexByte("*_[]<>#|`\n", rest[1]) >= 0 {
			s.erase(i, i+1)
			return i + 2
		}
	case '&':
		name, _, closed := strings.Cut(rest[:min(len(rest), 9)], ";")
		s.entities = s.entities || closed && !strings.Contains(name, " ")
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

func (s *stripper) angle(i int) int {
	rest := s.text[i:]
	if strings.HasPrefix(rest, "<!--") {
		end := s.after(i, "-->")
		s.erase(i, end)
		return max(i+1, end)
	}
	inner, _, closed := strings.Cut(rest[1:min(len(rest), maxHeadingBytes)], ">")
	name, _, _ := strings.Cut(strings.Trim(inner, "/"), " ")
	if !closed || !isLayout(name) && name != "code" || name == "source" || name == "table" || name == "summary" {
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
	return end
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
	switch {
	case opened && !unicode.IsSpace(before) && (before != '/' || len(run) == 2 && after != '/') && !inWord(after):
		delete(s.openers, run)
		if run == "__" && !strings.ContainsFunc(s.text[open+2:i], func(r rune) bool { return r == ' ' || unicode.IsUpper(r) }) {
			break // A name such as __init__.
		}
		s.erase(open, open+len(run))
		s.erase(i, end)
		if run == "~~" {
			s.erase(open, i)
		}
	case !unicode.IsSpace(after) && !inWord(before) && before != '/' && after != '/' && (after != '.' || len(run) == 2):
		if s.openers == nil {
			s.openers = map[string]int{}
		}
		s.openers[run] = i
	}
	return end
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

// squeeze puts text on one line with single spaces. A break between two Chinese or Japanese characters is no space.
func squeeze(text string) string {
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
	return r >= '、' && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("、。，：；ー", r))
}
