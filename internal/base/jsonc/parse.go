package jsonc

import (
	"bytes"
	"errors"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// MaxDepth is the deepest nesting that [Parse] accepts.
const MaxDepth = 100

const (
	bom           = "\uFEFF"
	longestIndent = 1 << 10 // Keeps many brackets on one absurdly indented line cheap.
)

// A Document is a whole file.
type Document struct {
	Root *Node

	before, after string // The text around the root, a byte order mark included.
	newline       string
}

// A SyntaxError says where a text stops being JSONC. It never quotes more than one character of it.
type SyntaxError struct {
	Line, Column int // From 1. The column counts characters, and is 0 when it is not known.
	Reason       string
}

func (e *SyntaxError) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

// Parse reads UTF-8 text, with or without a byte order mark. Its error is a [*SyntaxError].
func Parse(data []byte) (*Document, error) {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return nil, &SyntaxError{1, 1, "the text is UTF-16; save it as UTF-8"}
	}
	text, marked := strings.CutPrefix(string(data), bom)
	p := &parser{text: text}
	if err := p.scan(); err != nil {
		return nil, err
	}
	value, err := hujson.Parse(p.masked)
	if err != nil {
		return nil, p.explain(err)
	}
	doc := &Document{
		Root: p.node(value), before: text[:value.StartOffset], after: text[value.EndOffset:], newline: "\n",
	}
	if marked {
		doc.before = bom + doc.before
	}
	if strings.Contains(text, "\r\n") {
		doc.newline = "\r\n"
	}
	return doc, nil
}

type parser struct {
	text   string
	masked []byte // The text as hujson accepts it, with every offset unchanged.
	starts []int  // The offset of each line.
}

// scan bounds the depth, and masks what OpenCode accepts and hujson does not: a placeholder without quotes, and a
// comment that is not UTF-8 or does not end in a line feed.
func (p *parser) scan() error {
	p.masked = []byte(p.text + "\n")
	p.starts = []int{0}
	for i := range len(p.text) {
		if p.text[i] == '\r' && !strings.HasPrefix(p.text[i:], "\r\n") {
			p.masked[i] = '\n'
		}
		if p.masked[i] == '\n' {
			p.starts = append(p.starts, i+1)
		}
	}
	for i, depth := 0, 0; i < len(p.text); i++ {
		switch rest := p.text[i:]; rest[0] {
		case '"':
			for i++; i < len(p.text) && p.text[i] != '"'; i++ {
				if p.text[i] == '\\' {
					i++
				}
			}
		case '/':
			end := i + max(commentEnd(rest)-1, 0)
			for ; i < end; i++ {
				p.masked[i+1] = min(p.masked[i+1], '~')
			}
		case '{', '[':
			if size := placeholderEnd(rest); size > 0 {
				copy(p.masked[i:], `"`+strings.Repeat("x", size-2)+`"`)
				i += size - 1
			} else if depth++; depth > MaxDepth {
				return p.errorAt(i, fmt.Sprintf("past the nesting limit of %d", MaxDepth))
			}
		case '}', ']':
			depth--
		}
	}
	return nil
}

// placeholderEnd returns the length of the placeholder that text starts with, or 0.
func placeholderEnd(text string) int {
	if strings.HasPrefix(text, "{env:") || strings.HasPrefix(text, "{file:") {
		if end := 1 + strings.IndexAny(text[1:], "{}\"\r\n"); text[end] == '}' {
			return end + 1
		}
	}
	return 0
}

// explain turns hujson's error, which gives its place only in words, into a SyntaxError.
func (p *parser) explain(err error) error {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	offset := len(p.text)
	if line <= len(p.starts) {
		offset = min(offset, p.starts[line-1]+column-1)
	}
	reason := errors.Unwrap(err).Error()
	switch {
	case strings.HasPrefix(reason, `invalid literal: "`):
		reason = "a string that is not closed on its line, or holds a tab or a bad escape"
	case strings.HasPrefix(reason, "invalid literal"):
		reason = "not a value; text needs double quotes"
	case strings.HasSuffix(reason, "unexpected EOF"):
		reason = "the text ends too soon; a bracket, a quote or a comment is left open"
	}
	return p.errorAt(offset, reason)
}

func (p *parser) errorAt(offset int, reason string) error {
	line := p.line(offset)
	return &SyntaxError{line, utf8.RuneCountInString(p.text[p.starts[line-1]:offset]) + 1, reason}
}

func (p *parser) line(offset int) int { return sort.SearchInts(p.starts, offset+1) }

func (p *parser) indent(offset int) string {
	start := p.starts[p.line(offset)-1]
	return blanks(p.text[start:min(offset, start+longestIndent)])
}

func (p *parser) token(value hujson.Value) token {
	raw := p.text[value.StartOffset:value.EndOffset]
	if raw[0] != '"' {
		return token{raw, raw}
	}
	return token{hujson.Literal(raw).String(), raw}
}

func (p *parser) node(value hujson.Value) *Node {
	n := &Node{Line: p.line(value.StartOffset)}
	switch inner := value.Value.(type) {
	case *hujson.Object:
		n.Kind = Object
		p.children(n, value, inner.Members)
	case *hujson.Array:
		n.Kind = Array
		items := make([]hujson.ObjectMember, len(inner.Elements))
		for i, element := range inner.Elements {
			items[i] = hujson.ObjectMember{Name: element, Value: element}
		}
		p.children(n, value, items)
	default:
		n.value = p.token(value)
		n.Kind, n.Text = scalarKind(n.value.raw), n.value.text
	}
	return n
}

func scalarKind(raw string) Kind {
	switch raw[0] {
	case '"':
		return String
	case '{':
		return Placeholder
	case 't', 'f':
		return Bool
	case 'n':
		return Null
	}
	return Number
}

// children fills a container, and gives each comment to the child on whose line, or above which, it stands.
func (p *parser) children(n *Node, value hujson.Value, members []hujson.ObjectMember) {
	in := &n.inside
	in.place, in.indent = &place{len(members)}, p.indent(value.StartOffset)
	offset, restOfLine := value.StartOffset+1, &in.open
	for i, member := range members {
		child := p.node(member.Value)
		child.home, child.index = in.place, i
		*restOfLine, child.lead = splitGap(p.text[offset:member.Name.StartOffset])
		if n.Kind == Object {
			child.key = p.token(member.Name)
			child.Key, child.Line = child.key.text, p.line(member.Name.StartOffset)
			child.colon = p.text[member.Name.EndOffset:member.Value.StartOffset]
		}
		if i == 0 {
			in.pad = blanks(child.lead)
		}
		if breaksLine(child.lead) && !in.multiline {
			in.multiline, in.childIndent = true, p.indent(member.Name.StartOffset)
		}
		offset, restOfLine = member.Value.EndOffset, &child.trail
		if in.trailingComma = i < len(members)-1 || member.Value.AfterExtra != nil; in.trailingComma {
			child.after = p.text[offset : offset+len(member.Value.AfterExtra)]
			offset += len(child.after) + len(",")
		}
		n.Children = append(n.Children, child)
	}
	*restOfLine, in.close = splitGap(p.text[offset : value.EndOffset-1])
}
