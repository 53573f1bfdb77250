package document

import (
	"bytes"
	"cmp"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// blockParser has goldmark find the block structure and no more. Its inline, table and link-definition parsers are
// quadratic on some inputs and cannot be cancelled. Its HTML blocks would swallow the Markdown that guidance puts
// between tags, so markupParser takes their place.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(container{parser.NewListParser()}, 3),
		util.Prioritized(parser.NewListItemParser(), 4),
		util.Prioritized(parser.NewCodeBlockParser(), 5),
		util.Prioritized(parser.NewATXHeadingParser(), 6),
		util.Prioritized(fence{parser.NewFencedCodeBlockParser()}, 7),
		util.Prioritized(container{parser.NewBlockquoteParser()}, 8),
		util.Prioritized(markupParser{}, 9),
		util.Prioritized(parser.NewParagraphParser(), 10),
	))
})

// A parseState is goldmark's state for one file, and that of the parsers here.
type parseState struct {
	parser.Context
	lastCommentEnd int
	nestedLines    int
	err            error
}

// parseBlocks returns the root of a file's tree of blocks.
func parseBlocks(source []byte) (ast.Node, error) {
	r := &parseState{Context: parser.NewContext(), lastCommentEnd: -1}
	if bytes.Contains(source, []byte("-->")) {
		r.lastCommentEnd = bytes.LastIndex(source, []byte("-->"))
	}
	root := blockParser().Parse(text.NewReader(source), parser.WithContext(r))
	return root, r.err
}

// maxNestedLines bounds the sum of all lines' depths, which is what goldmark spends time and memory on.
const maxNestedLines = 4 * maxLines

// container is goldmark's list or quote parser under a nesting limit. Past it, the rest of the file parses flat.
type container struct{ parser.BlockParser }

func (c container) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := pc.(*parseState)
	if r.err != nil {
		return nil, parser.NoChildren
	}
	node, state := c.BlockParser.Open(parent, reader, pc)
	depth := 1
	for ; node != nil && parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindList || parent.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth > maxNesting {
		r.err = errNesting
	}
	return node, state
}

func (c container) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	r := pc.(*parseState)
	r.nestedLines++
	if r.err != nil || r.nestedLines > maxNestedLines {
		r.err = cmp.Or(r.err, errNestedLines)
		return parser.Close
	}
	return c.BlockParser.Continue(node, reader, pc)
}

// Close leaves out goldmark's work of telling tight lists from loose ones, which matters only to HTML.
func (container) Close(ast.Node, text.Reader, parser.Context) {}

// fence is goldmark's fenced code parser, and also records whether the block had a closing fence.
type fence struct{ parser.BlockParser }

const closedAttribute = "closed"

func (f fence) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := f.BlockParser.Continue(node, reader, pc)
	if state&parser.Close != 0 {
		node.SetAttributeString(closedAttribute, true)
	}
	return state
}

// markupParser takes a comment that has its lines to itself, or a line that is one tag.
type markupParser struct{}

func (markupParser) Trigger() []byte                             { return []byte{'<'} }
func (markupParser) CanInterruptParagraph() bool                 { return true }
func (markupParser) CanAcceptIndentedLine() bool                 { return false }
func (markupParser) Close(ast.Node, text.Reader, parser.Context) {}

func (markupParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	line = bytes.TrimSpace(line)
	kind := ast.HTMLBlockType7
	if bytes.HasPrefix(line, []byte("<!--")) {
		_, rest, closed := bytes.Cut(line, []byte("-->"))
		if len(rest) > 0 || pc.(*parseState).lastCommentEnd < segment.Start {
			return nil, parser.NoChildren
		}
		if !closed {
			kind = ast.HTMLBlockType2
		}
	} else if _, ok := parseTag(string(line)); !ok {
		return nil, parser.NoChildren
	}
	node := ast.NewHTMLBlock(kind)
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

// Continue reads on in an open comment. Text after its end is left for the next block.
func (markupParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if node.(*ast.HTMLBlock).HTMLBlockType != ast.HTMLBlockType2 {
		return parser.Close
	}
	line, segment := reader.PeekLine()
	if end := bytes.Index(line, []byte("-->")); end >= 0 {
		node.Lines().Append(segment)
		reader.Advance(end + len("-->"))
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
