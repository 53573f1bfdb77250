package jsonc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// NewDocument returns a document that holds a new tree.
func NewDocument(root *Node) *Document { return &Document{Root: root, after: "\n", newline: "\n"} }

// Bytes prints the document. Without edits, that is the text that was parsed.
func (d *Document) Bytes() []byte {
	p := &printer{newline: d.newline, unit: "  "}
	if unit := strings.TrimPrefix(d.Root.inside.childIndent, d.Root.inside.indent); unit != "" {
		p.unit = unit
	}
	p.write(d.before)
	p.value(d.Root, true)
	p.write(d.after)
	return p.out
}

type printer struct {
	out       []byte
	lineStart int
	newline   string
	unit      string // One step of indentation.
}

func (p *printer) write(text string) {
	if i := strings.LastIndexAny(text, "\r\n"); i >= 0 {
		p.lineStart = len(p.out) + i + 1
	}
	p.out = append(p.out, text...)
}

func (p *printer) indent() string {
	line := p.out[p.lineStart:min(len(p.out), p.lineStart+longestIndent)]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// shifted writes a gap of a container that was parsed at one indentation and now stands at another.
func (p *printer) shifted(gap, from, to string) {
	for i, line := range strings.SplitAfter(gap, "\n") {
		rest, ok := strings.CutPrefix(line, from)
		if ok && i > 0 && !breaksLine(rest) {
			line = to + rest
		}
		p.write(line)
	}
}

func spell(parsed token, text string) string {
	if parsed.text == text && parsed.raw != "" {
		return parsed.raw
	}
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSuffix(quoted.String(), "\n")
}

// value prints n without its key. inMultiline says whether its container has one child to a line.
func (p *printer) value(n *Node, inMultiline bool) {
	switch n.Kind {
	case Object:
		p.container(n, inMultiline, "{", "}")
	case Array:
		p.container(n, inMultiline, "[", "]")
	case String:
		p.write(spell(n.value, n.Text))
	default:
		p.write(n.Text)
	}
}

// needsLines reports whether a container that was not parsed with one child to a line must be printed so.
func (n *Node) needsLines(inMultiline bool) bool {
	if len(n.inside.footer) > 0 || n.inside.place == nil && n.inside.open != "" {
		return true
	}
	hasNoLayout := n.inside.place == nil || n.inside.place.children == 0
	if hasNoLayout && inMultiline && !n.inside.oneLine {
		return len(n.Children) > 0
	}
	return slices.ContainsFunc(n.Children, func(child *Node) bool {
		moved := child.home == nil || child.home != n.inside.place
		isNew := child.inside.place == nil
		multiline := child.inside.multiline || isNew && !child.inside.oneLine && len(child.Children) > 0
		hasComment := strings.Contains(child.lead+child.trail, "/")
		return len(child.adopted) > 0 || moved && (inMultiline && multiline && !n.inside.oneLine || hasComment)
	})
}

func (p *printer) container(n *Node, inMultiline bool, opening, closing string) {
	in, indent := n.inside, p.indent()
	reshaped := !in.multiline && n.needsLines(inMultiline)
	childIndent := indent + p.unit
	if step, ok := strings.CutPrefix(in.childIndent, in.indent); ok && in.multiline {
		childIndent = indent + step
	}
	pad := in.pad
	if in.place == nil && n.Kind == Object && len(n.Children) > 0 {
		pad = " "
	}

	p.write(opening + in.open)
	inOrder, restOfLine := !reshaped, in.open
	for i, child := range n.Children {
		atHome := child.home != nil && child.home == in.place && len(child.adopted) == 0
		inOrder = inOrder && atHome && child.index == i
		switch {
		case inOrder || atHome && breaksLine(child.lead) && !reshaped:
			p.shifted(child.lead, in.indent, indent)
		case in.multiline || reshaped || restOfLine != "":
			p.freshLine(child, childIndent, i == 0)
		case i == 0:
			p.write(pad + strings.TrimLeft(child.lead, " \t\r\n"))
		default:
			p.write(" " + strings.TrimLeft(child.lead, " \t\r\n"))
		}
		p.child(n, child, in.multiline || reshaped)
		if i < len(n.Children)-1 || in.trailingComma {
			p.write(",")
		}
		restOfLine = child.trail
		p.write(restOfLine)
	}
	for _, restOfLine = range in.footer {
		p.write(p.newline + childIndent + restOfLine)
	}
	switch {
	case breaksLine(in.close):
		p.shifted(in.close, in.indent, indent)
	case reshaped || restOfLine != "":
		p.write(p.newline + indent + strings.TrimLeft(in.close, " \t"))
	case in.place == nil:
		p.write(pad)
	default:
		p.write(in.close)
	}
	p.write(closing)
}

func (p *printer) child(parent, child *Node, inMultiline bool) {
	switch {
	case parent.Kind == Object && child.key.text == child.Key && child.key.raw != "":
		p.write(child.key.raw + child.colon)
	case parent.Kind == Object:
		p.write(spell(token{}, child.Key) + cmp.Or(child.colon, ": "))
	default: // A member that has become an item keeps the comments around its colon.
		for _, comment := range comments(child.colon) {
			p.write(comment + p.newline + p.indent())
		}
	}
	p.value(child, inMultiline)
	p.write(child.after)
}

// freshLine starts a line for a child that has moved, below its comments and the blank line that set it apart.
func (p *printer) freshLine(child *Node, indent string, first bool) {
	space := child.lead[:len(child.lead)-len(strings.TrimLeft(child.lead, " \t\r\n"))]
	if !first && strings.Count(space, "\n") > 1 {
		p.write(p.newline)
	}
	for _, comment := range slices.Concat(child.adopted, comments(child.lead)) {
		p.write(p.newline + indent + comment)
	}
	p.write(p.newline + indent)
}
