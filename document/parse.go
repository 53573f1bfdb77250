package document

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lore/lore/internal/base/host"
)

// MaxBytes is the size of the largest file that [Parse] accepts.
const MaxBytes = 2 << 20

const (
	maxLines   = 200_000
	maxNesting = 100
	maxColumns = 200
)

var (
	errSize        = fmt.Errorf("past the size limit of %d MiB; split the file", MaxBytes>>20)
	errLines       = fmt.Errorf("past the length limit of %d lines; split the file", maxLines)
	errNesting     = fmt.Errorf("past the nesting limit of %d levels; flatten its lists, quotes and tags", maxNesting)
	errNestedLines = fmt.Errorf(
		"past the limit of %d levels of nesting over all its lines; flatten its lists and quotes", maxNestedLines)
	errColumns = fmt.Errorf("past the table limit of %d columns; split the table", maxColumns)
)

// Parse reads a guidance file in UTF-8, or in UTF-16 with a byte order mark, with any line endings. Any text is
// Markdown, so the only errors are for a file past a limit, and they name that limit.
func Parse(src []byte) (*Document, error) {
	if len(src) > MaxBytes {
		return nil, errSize
	}
	b := &builder{doc: &Document{}, reasons: map[int]string{}}
	text := b.decode(src)
	if strings.Count(text, "\n") > maxLines {
		return nil, errLines
	}
	text, checkpoints, err := b.redact(text)
	if err != nil {
		return nil, err
	}
	b.doc.Lines = splitLines(text)
	b.source = newSourceMap(b.doc.Lines, checkpoints)

	front := frontMatterLength(b.doc.Lines)
	b.doc.Front = readFrontMatter(b.doc.Lines[:front])
	b.skip(1, front, "front matter")
	if err := b.build(front, len(text)); err != nil {
		return nil, err
	}
	b.listSkipped()
	slices.SortStableFunc(b.doc.Warnings, func(x, y Warning) int { return x.Line - y.Line })
	return b.doc, nil
}

func (b *builder) decode(src []byte) string {
	text := host.Decode(src)
	bad := bytes.IndexByte(text, 0)
	if bad < 0 && !utf8.Valid(src) {
		bad = bytes.Index(text, []byte("\uFFFD"))
	}
	if bad >= 0 {
		b.doc.Warnings = append(b.doc.Warnings, Warning{
			Kind: BadText, Line: 1 + bytes.Count(text[:bad], []byte("\n")),
			Message: "holds bytes that are not valid text; save it as UTF-8",
		})
	}
	// A no-break space comes with text pasted from a web page, and would stop "#" and "-" from being markup.
	clean := string(text)
	for _, swap := range [][2]string{{"\x00", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		clean = strings.ReplaceAll(clean, swap[0], swap[1])
	}
	return clean
}

// splitLines also drops trailing blanks, which editors add and remove unasked.
func splitLines(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, " \t\n"))
	}
	return lines
}

// skip records why lines are not guidance. It counts only for those that no section takes.
func (b *builder) skip(start, end int, reason string) {
	for line := start; line <= end; line++ {
		b.reasons[line] = reason
	}
}

// listSkipped accounts for every line that no section holds, so that none can be lost unnoticed.
func (b *builder) listSkipped() {
	next := 1
	for _, section := range b.doc.Sections {
		b.listGap(next, section.Start-1)
		next = section.Start
		for _, block := range section.Blocks {
			for ; next < block.Start; next++ {
				if _, known := b.reasons[next]; known {
					b.listGap(next, next)
				}
			}
			next = block.End + 1
		}
	}
	b.listGap(next, len(b.doc.Lines))
}

func (b *builder) listGap(start, end int) {
	for line := start; line <= end; line++ {
		reason, known := b.reasons[line]
		if !known {
			if b.doc.Lines[line-1] == "" {
				continue
			}
			reason = "markup"
		}
		n := len(b.doc.Skipped) - 1
		if n >= 0 && b.doc.Skipped[n].End == line-1 && b.doc.Skipped[n].Reason == reason {
			b.doc.Skipped[n].End = line
		} else {
			b.doc.Skipped = append(b.doc.Skipped, Skip{Start: line, End: line, Reason: reason})
		}
	}
}
