package classify

import (
	"regexp"
	"strings"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/codespan"
)

const maxFenceBytes = 120 // Of a fence that is repeated.

// A source is a document's lines, by number.
type source struct {
	lines   []string
	skipped []bool
}

func newSource(doc *document.Document) source {
	s := source{lines: doc.Lines, skipped: make([]bool, len(doc.Lines)+1)}
	for _, skip := range doc.Skipped {
		for n := skip.Start; n <= skip.End; n++ {
			s.skipped[n] = true
		}
	}
	return s
}

func (s source) line(n int) string { return s.lines[n-1] }

// blank reports whether a line is empty, apart from the ">" of a quote.
func (s source) blank(n int) bool { return strings.Trim(s.line(n), "> \t") == "" }

func (s source) isBold(n int) bool {
	return strings.HasPrefix(s.line(n), "**") || strings.HasPrefix(s.line(n), "__")
}

func (s source) size(start, end int) (bytes int) {
	for n := start; n <= end; n++ {
		if !s.skipped[n] {
			bytes += len(s.line(n))
		}
	}
	return bytes
}

// fences returns the lines that open and close a block of code, or nothing if it is only indented.
func (s source) fences(block *document.Block) (opening, closing string) {
	if block.Kind != document.Code || block.Statements[0].Start == block.Start {
		return "", ""
	}
	opening = s.line(block.Start)
	opening = strings.ToValidUTF8(opening[:min(len(opening), maxFenceBytes)], "")
	at := strings.IndexAny(opening, "`~")
	if at < 0 {
		return "", ""
	}
	// A list marker before the fence becomes indentation.
	indent := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, opening[:at])
	info := strings.TrimLeft(opening[at:], opening[at:at+1])
	return opening, indent + opening[at:len(opening)-len(info)]
}

var markComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s*<!--\s*(?i:lore)[-:][^>]*-->`)
})

// withoutMarks removes the instructions to lore from a line. One that is quoted in a code span is text.
func withoutMarks(line string) string {
	if !strings.Contains(line, "<!--") {
		return line
	}
	return codespan.ReplaceInProse(line, markComment(), "")
}
