package jsonc

import "slices"

// Set gives an object's member a value and returns the member. An existing member keeps its place and its comments;
// a new one goes last.
func (n *Node) Set(key string, value *Node) *Node {
	if member := n.Get(key); member != nil {
		member.Become(value)
		return member
	}
	n.Children = append(n.Children, value.Named(key))
	return value
}

// Ensure returns the member with the given key, which it first adds as an empty object if it is missing.
func (n *Node) Ensure(key string) *Node {
	if member := n.Get(key); member != nil {
		return member
	}
	return n.Set(key, NewObject())
}

// Remove takes every member with the given key out of an object, and returns the one that counted, or nil.
func (n *Node) Remove(key string) *Node {
	member := n.Get(key)
	if member != nil {
		n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return child.Key == key })
	}
	return member
}

// Replace puts nodes, of which there may be none, in the place of one child of n.
func (n *Node) Replace(child *Node, nodes ...*Node) {
	if i := slices.Index(n.Children, child); i >= 0 {
		n.Children = slices.Replace(n.Children, i, i+1, nodes...)
	}
}

// Become gives n the value of another node, while n keeps its key, its line and the comments around it.
func (n *Node) Become(value *Node) {
	n.Kind, n.Text, n.Children = value.Kind, value.Text, value.Children
	n.value, n.inside = value.value, value.inside
}

// Fill is [Node.Become] for a placeholder: [Node.Written] goes on giving the placeholder, for n and all below it.
func (n *Node) Fill(value *Node) {
	written := n.value
	n.Become(value)
	for path, node := range n.All() {
		node.Line, node.value = n.Line, written
		if len(path) > 0 {
			node.key = written
		}
	}
}

// Clone returns a deep copy, comments and lines included.
func (n *Node) Clone() *Node {
	if n == nil {
		return nil
	}
	clone := *n
	clone.adopted = slices.Clone(n.adopted)
	clone.Children = nil
	for _, child := range n.Children {
		clone.Children = append(clone.Children, child.Clone())
	}
	return &clone
}

// Bare returns a copy of a value without its key and the comments around it, to be put in a second place.
func (n *Node) Bare() *Node {
	bare := &Node{Line: n.Line}
	bare.Become(n.Clone())
	return bare
}

// OneLine asks for a new object or array to be printed on one line, if its comments allow, and returns it.
func (n *Node) OneLine() *Node {
	n.inside.oneLine = true
	return n
}

// KeyString returns a member's key as a string value.
func (n *Node) KeyString() *Node {
	key := n.key
	if key.raw == "" {
		key = token{n.Key, spell(key, n.Key)}
	}
	return &Node{Kind: String, Text: n.Key, Line: n.Line, layout: layout{value: key}}
}

// Reshape makes n an object or array with other children, laid out afresh. The comments between its brackets that
// belong to no child stay.
func (n *Node) Reshape(kind Kind, children ...*Node) *Node {
	fresh := inside{footer: slices.Concat(n.inside.footer, comments(n.inside.close))}
	if len(comments(n.inside.open)) > 0 {
		fresh.open = n.inside.open
	}
	n.Kind, n.Text, n.Children, n.inside = kind, "", children, fresh
	return n
}
