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

// A checkpoint is a place whose position is known.
type checkpoint struct {
	place
	position Position
}

// checkpointBytes is the distance between the checkpoints of a long line. It bounds the cost of finding a position.
const checkpointBytes = 1024

// A sourceMap turns places into positions. It counts characters from the start of the line, or from a checkpoint.
type sourceMap struct {
	lines       []string
	checkpoints []checkpoint // In order.
}

// newSourceMap takes the checkpoints that follow each redaction, and adds those of long lines.
func newSourceMap(lines []string, redactions []checkpoint) *sourceMap {
	m := &sourceMap{lines: lines}
	for i, text := range lines {
		for offset := checkpointBytes; offset < len(text); offset += checkpointBytes {
			for offset < len(text) && !utf8.RuneStart(text[offset]) {
				offset++
			}
			at := place{i + 1, offset}
			for len(redactions) > 0 && redactions[0].compare(at) <= 0 {
				m.checkpoints, redactions = append(m.checkpoints, redactions[0]), redactions[1:]
			}
			m.checkpoints = append(m.checkpoints, checkpoint{at, m.position(at)})
		}
	}
	m.checkpoints = slices.Concat(m.checkpoints, redactions)
	return m
}

func (m *sourceMap) position(at place) Position {
	from := checkpoint{place{at.line, 0}, Position{at.line, 1}}
	next := sort.Search(len(m.checkpoints), func(i int) bool { return m.checkpoints[i].compare(at) > 0 })
	if next > 0 && m.checkpoints[next-1].line == at.line {
		from = m.checkpoints[next-1]
	}
	text := m.lines[at.line-1]
	return from.position.after(text[min(from.offset, len(text)):min(at.offset, len(text))])
}

func (m *sourceMap) between(start, end place) Range {
	return Range{m.position(start), m.position(end)}
}
