package jsonc

import (
	"slices"
	"strings"
)

// Comments returns the comments on n and on all below it, with their delimiters.
func (n *Node) Comments() (all []string) {
	if n == nil {
		return nil
	}
	all = slices.Concat(n.adopted, comments(n.lead), comments(n.colon), comments(n.inside.open))
	for _, child := range n.Children {
		all = append(all, child.Comments()...)
	}
	return slices.Concat(all, n.inside.footer, comments(n.inside.close), comments(n.after), comments(n.trail))
}

// Remark puts comments, given with their delimiters, on lines of their own above n and its other comments.
func (n *Node) Remark(comments ...string) { n.adopted = slices.Concat(comments, n.adopted) }

// Remarks returns the comments that edits have put above n, and after its last child.
func (n *Node) Remarks() (above, below []string) { return n.adopted, n.inside.footer }

// Adopt puts the comments of nodes that are being discarded above n.
func (n *Node) Adopt(discarded ...*Node) {
	for _, node := range slices.Backward(discarded) {
		n.Remark(node.Comments()...)
	}
}

// Dissolve removes a child and leaves its comments in its place.
func (n *Node) Dissolve(child *Node) { n.leave(child, child.Comments()) }

// CommentOut turns a child into a comment.
func (n *Node) CommentOut(child *Node) {
	if child == nil {
		return
	}
	p := &printer{newline: "\n", unit: "  "}
	p.child(n, child, false)
	lines := slices.Concat(child.adopted, comments(child.lead))
	isBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	for _, line := range strings.FieldsFunc(string(p.out)+child.trail, isBreak) {
		lines = append(lines, strings.TrimRight("// "+line, " \t"))
	}
	n.leave(child, lines)
}

func (n *Node) leave(child *Node, comments []string) {
	switch i := slices.Index(n.Children, child); {
	case i < 0:
		return
	case i+1 < len(n.Children):
		n.Children[i+1].Remark(comments...)
	default:
		n.inside.footer = slices.Concat(comments, n.inside.footer)
	}
	n.Replace(child)
}
