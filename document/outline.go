package document

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

const (
	tagLevel  = 7 // Tags and bold lines nest below the six levels of Markdown.
	boldLevel = 8

	maxHeadingBytes = 300 // Longer text is a paragraph, however it is marked up.

	maxBoldHeadingBytes = 80
	maxBoldHeadingWords = 8
)

// An outline is the headings in force, and the section being filled.
type outline struct {
	headings  []heading
	section   Section
	closeTags map[string]int // The last line on which each tag is closed.
}

type heading struct {
	title *Block // Of one statement.
	level int
	tag   string // Set when only a closing tag ends this heading.
	marks []string
}

func (h heading) text() string { return h.title.Statements[0].Text }

// title reads the text of a heading.
func (b *builder) title(l line) *Block {
	p := newProse([]line{l})
	text, t := p.whole()
	return b.titleBlock(text, l.number, t)
}

func (b *builder) titleBlock(text string, number int, t trace) *Block {
	return &Block{
		Start: number, End: number, Statements: []Statement{{Text: text, Start: number, End: number}},
		source: b.source, traces: []trace{t},
	}
}

func (b *builder) addHeading(node *ast.Heading, f *flow) {
	lines := b.lines(node)
	if len(lines) == 0 {
		return
	}
	h := heading{title: b.title(lines[0]), level: node.Level}
	text := h.text()
	underlined := !strings.HasPrefix(strings.TrimSpace(b.doc.Lines[lines[0].number-1]), "#")
	// In Markdown, "---" directly below a paragraph makes it a heading. The author more often meant a divider.
	accident := underlined && (len(lines) > 1 || strings.HasSuffix(text, "."))
	if accident || text == "" || len(text) > maxHeadingBytes || !f.top {
		b.addText(lines, f)
		return
	}
	b.openSection(h, lines[0], f)
}

// isBoldHeading reports whether a line is a short title in bold. With a colon it would be a lead-in, and with a full
// stop a statement.
func isBoldHeading(text string) bool {
	if !isBold(text) {
		return false
	}
	text = plainLine(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	short := len(text) <= maxBoldHeadingBytes && strings.Count(text, " ") < maxBoldHeadingWords
	return text != "" && short && !strings.ContainsRune(":.!,;：。！", last)
}

func isBold(text string) bool {
	if !strings.Contains(text, "**") && !strings.Contains(text, "__") {
		return false
	}
	text = strings.TrimSpace(strings.TrimRight(stripTrailingComment(text), ":： "))
	start := strings.IndexAny(text, "*_")
	if start > 0 && startsWithSymbol(text) && utf8.RuneCountInString(text[:start]) <= 3 {
		text = text[start:]
	}
	if len(text) < 5 || text[:2] != "**" && text[:2] != "__" {
		return false
	}
	inner, closed := strings.CutSuffix(text[2:], text[:2])
	return closed && !strings.Contains(inner, text[:2])
}

func (b *builder) openSection(h heading, at line, f *flow) {
	keep := len(b.headings)
	for keep > 0 && b.headings[keep-1].tag == "" && b.headings[keep-1].level >= h.level {
		keep--
	}
	start := at.number
	if b.section.Line > 0 && len(b.section.Blocks) == 0 && keep == len(b.headings) {
		start, b.section = b.section.Start, Section{} // A heading that only holds others goes with the first of them.
	}
	h.marks = b.takeMarks([]line{at})
	b.endSection(keep)
	b.headings = append(b.headings, h)
	if len(b.headings) > maxNesting {
		b.err = errNesting
	}
	b.section.Line, b.section.Start, b.section.Heading = at.number, start, h.title
	f.interrupt()
}

// endSection stores the current section, and leaves the outermost keep headings in force.
func (b *builder) endSection(keep int) {
	section := b.section
	if len(section.Blocks) == 0 && section.Line > 0 {
		// With nothing under it, a heading is a rule if it is long enough to say something.
		text := section.Heading.Statements[0].Text
		unspaced := utf8.RuneCountInString(text)+8 < len(text) // Five or more Chinese or Japanese characters.
		if strings.Count(text, " ") >= 2 || unspaced {
			section.Blocks = []*Block{section.Heading}
		} else {
			b.skip(section.Line, section.Line, "empty section")
		}
	}
	if len(section.Blocks) > 0 {
		if section.Line == 0 {
			section.Start = section.Blocks[0].Start
		}
		var marks []string
		for _, h := range slices.Backward(b.headings) {
			section.Headings = append(section.Headings, h.text())
			marks = mergeMarks(marks, h.marks)
		}
		slices.Reverse(section.Headings)
		b.doc.Sections = append(b.doc.Sections, section)
		b.marksBySection = append(b.marksBySection, marks)
	}
	b.headings, b.section = b.headings[:keep], Section{}
}
