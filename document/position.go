package document

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// A Position is a place in the file as its author saved it, before anything was redacted. Both numbers count from 1.
// Column counts characters (Unicode code points); a byte order mark and a NUL are not counted.
type Position struct{ Line, Column int }

// A Range is the text from Start up to End. The character at End is not part of it.
type Range struct{ Start, End Position }

// after returns the position that follows a text which starts at p.
func (p Position) after(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p = Position{Line: p.Line + strings.Count(text, "\n"), Column: 1}
		text = text[last+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}

// A place is a byte offset in one of a [Document]'s Lines.
type place struct{ line, offset int }

func (p place) compare(other place) int {
	return cmp.Or(p.line-other.line, p.offset-other.offset)
}

// A landmark is a place whose position is known.
type landmark struct {
	place
	position Position
}

// landmarkBytes is the distance between the landmarks of a long line. It bounds the cost of finding a position.
const landmarkBytes = 1024

// A sourceMap turns places into positions. It counts characters from the start of the line, or from a landmark.
type sourceMap struct {
	lines     []string
	landmarks []landmark // In order.
}

// newSourceMap takes the landmarks that follow each redaction, and adds those of long lines.
func newSourceMap(lines []string, redactions []landmark) *sourceMap {
	m := &sourceMap{lines: lines}
	for i, text := range lines {
		for offset := landmarkBytes; offset < len(text); offset += landmarkBytes {
			for offset < len(text) && !utf8.RuneStart(text[offset]) {
				offset++
			}
			at := place{i + 1, offset}
			for len(redactions) > 0 && redactions[0].compare(at) <= 0 {
				m.landmarks, redactions = append(m.landmarks, redactions[0]), redactions[1:]
			}
			m.landmarks = append(m.landmarks, landmark{at, m.position(at)})
		}
	}
	m.landmarks = slices.Concat(m.landmarks, redactions)
	return m
}

func (m *sourceMap) position(at place) Position {
	from := landmark{place{at.line, 0}, Position{at.line, 1}}
	next := sort.Search(len(m.landmarks), func(i int) bool { return m.landmarks[i].compare(at) > 0 })
	if next > 0 && m.landmarks[next-1].line == at.line {
		from = m.landmarks[next-1]
	}
	text := m.lines[at.line-1]
	return from.position.after(text[min(from.offset, len(text)):min(at.offset, len(text))])
}

func (m *sourceMap) between(start, end place) Range {
	return Range{m.position(start), m.position(end)}
}
