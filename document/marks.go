package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/guidance/codespan"
)

const (
	ignoreMark = "ignore"
	maxMarks   = 8
)

// A marker holds the instructions to lore until the block or section that they are for is known.
type marker struct {
	pending        []string // For the next block or heading.
	lastBlock      *Block
	marksBySection [][]string
}

var markComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!--\s*(?i:lore)(?:-(ignore)|:\s*(\w+))(?:[\s:][^>]*)?-->`)
})

func findMarks(lines []line) (marks []string) {
	for _, l := range lines {
		if !strings.Contains(l.text, "<!--") {
			continue
		}
		for _, m := range markComment().FindAllStringSubmatch(codespan.Prose(l.text), -1) {
			marks = mergeMarks(marks, []string{strings.ToLower(m[1] + m[2])})
		}
	}
	return marks
}

// placeMarks handles a comment on lines of its own. It is for what follows, with two exceptions: attached below a
// block and followed by a blank line it is for that block, and a type directly under a heading is for the section.
func (b *builder) placeMarks(marks []string, first, last int) {
	gapBelow := last == len(b.doc.Lines) || b.doc.Lines[last] == ""
	indented := strings.HasPrefix(b.doc.Lines[first-1], " ")
	attached := b.lastBlock != nil && b.lastBlock.End == first-1
	for _, mark := range marks {
		own := []string{mark}
		switch {
		case attached && (gapBelow || indented && !b.sameIndent(first, last+1)):
			b.lastBlock.Marks = mergeMarks(b.lastBlock.Marks, own)
		case b.section.Line > 0 && len(b.section.Blocks) == 0 && (mark != ignoreMark || gapBelow):
			h := &b.headings[len(b.headings)-1]
			h.marks = mergeMarks(h.marks, own)
		default:
			b.pending = mergeMarks(b.pending, own)
		}
	}
}

func (b *builder) sameIndent(x, y int) bool {
	indent := func(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
	return indent(b.doc.Lines[x-1]) == indent(b.doc.Lines[y-1])
}

func (m *marker) takeMarks(lines []line) []string {
	marks := mergeMarks(findMarks(lines), m.pending)
	m.pending = nil
	return marks
}

// inheritMarks gives each block its lead's marks and its section's, after its own.
func (b *builder) inheritMarks() {
	for i, section := range b.doc.Sections {
		for _, block := range section.Blocks {
			if block.Lead != nil {
				block.Marks = mergeMarks(block.Marks, block.Lead.Marks)
			}
			block.Marks = mergeMarks(block.Marks, b.marksBySection[i])
		}
	}
}

func mergeMarks(near, far []string) []string {
	for _, mark := range far {
		if len(near) < maxMarks && !slices.Contains(near, mark) {
			near = append(slices.Clip(near), mark)
		}
	}
	return near
}

func stripTrailingComment(text string) string {
	if strings.HasSuffix(text, "-->") && strings.Contains(text, "<!--") {
		return text[:strings.LastIndex(text, "<!--")]
	}
	return text
}
