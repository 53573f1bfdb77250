package document

import (
	"sort"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// A builder walks goldmark's tree once, and fills a Document.
type builder struct {
	doc     *Document
	source  *sourceMap
	reasons map[int]string // By line; see skip.
	err     error

	offsets []int // Of each line in what goldmark parses.

	outline
	marker
	managedEnd int // The last line of the managed block that is being passed over.
	lastEnd    int // The last line that a block has taken.
}

// A line is the text of a source line inside its list items and quotes.
type line struct {
	text   string
	number int
	offset int // Of the text in the whole line.
}

func (l line) end() int { return l.offset + len(l.text) }

// part returns text[from:to] without the blanks around it.
func (l line) part(from, to int) line {
	text := strings.TrimLeftFunc(l.text[from:to], unicode.IsSpace)
	return line{strings.TrimSpace(text), l.number, l.offset + to - len(text)}
}

// build parses the lines after the first skip. Size is about that of the text.
func (b *builder) build(skip, size int) error {
	source := make([]byte, 0, size+1)
	b.offsets = make([]int, len(b.doc.Lines))
	for i, l := range b.doc.Lines {
		b.offsets[i] = len(source)
		if i >= skip {
			source = append(source, l...)
		}
		source = append(source, '\n')
	}
	root, err := parseBlocks(source)
	if err != nil {
		return err
	}
	b.walk(root.FirstChild(), &flow{top: true})
	b.endSection(0)
	b.inheritMarks()
	return b.err
}

// walk adds a node and those after it.
func (b *builder) walk(node ast.Node, f *flow) {
	for ; node != nil && b.err == nil; node = node.NextSibling() {
		if b.lineAt(node.Pos()) <= b.managedEnd {
			continue
		}
		switch node := node.(type) {
		case *ast.Heading:
			b.addHeading(node, f)
		case *ast.Paragraph:
			b.addText(b.lines(node), f)
		case *ast.List:
			b.addList(node, f)
		case *ast.Blockquote:
			b.walk(node.FirstChild(), &flow{outer: f.leadOfText()})
			f.interrupt()
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			b.addCode(node, f)
		case *ast.HTMLBlock:
			b.addMarkup(b.lines(node), f)
		case *ast.ThematicBreak:
			f.interrupt()
		}
	}
}

func (b *builder) addList(list *ast.List, f *flow) {
	lead := f.leadOfList(list.IsOrdered() && list.Start > 1)
	var last *Block
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		inner := flow{outer: lead, wantsItem: true}
		b.walk(item.FirstChild(), &inner)
		last = inner.text
	}
	f.afterList(lead, last)
}

func (b *builder) addCode(node ast.Node, f *flow) {
	lines := b.lines(node)
	block := &Block{Kind: Code, Start: b.lineAt(node.Pos()), Lead: f.leadOfCode()}
	block.Statements, block.traces = codeStatements(lines)
	if len(block.Statements) == 0 {
		return
	}
	block.End = lines[len(lines)-1].number
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		if _, closed := fenced.AttributeString(closedAttribute); closed {
			block.End++
		}
		if fenced.Info != nil {
			language, _, _ := strings.Cut(b.lineOf(fenced.Info.Segment).text, " ")
			block.Language = strings.ToLower(language)
		}
	}
	b.add(block, nil)
	f.afterCode(block.Lead)
}

// add puts a block in the current section. Lines are the text that may hold its marks.
func (b *builder) add(block *Block, lines []line) {
	block.Start = max(block.Start, b.lastEnd+1)
	block.source = b.source
	block.Marks = b.takeMarks(lines)
	b.lastEnd, b.lastBlock = block.End, block
	b.section.Blocks = append(b.section.Blocks, block)
}

func (b *builder) lines(node ast.Node) []line {
	lines := make([]line, node.Lines().Len())
	for i := range lines {
		lines[i] = b.lineOf(node.Lines().At(i))
	}
	return lines
}

// lineOf takes a segment's text from the document's lines, so that a Document holds the file's text only once.
func (b *builder) lineOf(segment text.Segment) line {
	number := b.lineAt(segment.Start)
	whole, offset := b.doc.Lines[number-1], b.offsets[number-1]
	from, to := min(segment.Start-offset, len(whole)), min(segment.Stop-offset, len(whole))
	return line{text: whole, number: number}.part(from, to)
}

func (b *builder) lineAt(offset int) int {
	return sort.SearchInts(b.offsets, offset+1)
}
