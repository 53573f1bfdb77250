// Package jsonc reads and edits JSON with comments and trailing commas, as OpenCode accepts it.
//
// [Parse] gives a [Document], whose tree of [Node] values is edited in place: assign a Key to rename a member, assign
// a Text to change a string, or move nodes between Children, even across documents. [Document.Bytes] then prints
// what was not touched byte for byte, and indents the rest to match. A node carries its comments wherever it goes.
package jsonc

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
)

// Kind is the type of a value.
type Kind int

// The kinds. The zero Kind is that of a missing value.
const (
	Null Kind = iota + 1
	Bool
	Number
	String
	Array
	Object
	Placeholder // {env:NAME} or {file:PATH} without quotes, which OpenCode replaces before it parses.
)

// A Node is a value, with its key if it is the member of an object. Methods that only read accept a nil Node, which
// stands for a missing value, so lookups can be chained.
type Node struct {
	Kind     Kind
	Key      string
	Text     string  // A string's value, or the spelling of any other scalar.
	Line     int     // Of the key, if there is one. Zero for a node that was not parsed.
	Children []*Node // As written, repeated keys included. See [Node.Members].

	layout
}

// NewString returns a string.
func NewString(text string) *Node { return &Node{Kind: String, Text: text} }

// NewBool returns true or false.
func NewBool(value bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(value)} }

// NewNumber returns a number.
func NewNumber(value float64) *Node {
	return &Node{Kind: Number, Text: strconv.FormatFloat(value, 'f', -1, 64)}
}

// NewArray returns an array, printed one item to a line.
func NewArray(items ...*Node) *Node { return &Node{Kind: Array, Children: items} }

// NewObject returns an object, printed one member to a line. See [Node.Named].
func NewObject(members ...*Node) *Node { return &Node{Kind: Object, Children: members} }

// Named sets the key and returns n.
func (n *Node) Named(key string) *Node {
	n.Key = key
	return n
}

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Str returns the value of a string, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// True reports whether n is the value true.
func (n *Node) True() bool { return n.Is(Bool) && n.Text == "true" }

// False reports whether n is the value false.
func (n *Node) False() bool { return n.Is(Bool) && n.Text == "false" }

// Get follows keys down through objects, and returns nil if one is missing. Of a repeated key, the last counts.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if !n.Is(Object) {
			return nil
		}
		var found *Node
		for _, child := range n.Children {
			if child.Key == key {
				found = child
			}
		}
		n = found
	}
	return n
}

// Items returns the items of an array, and nothing for any other value.
func (n *Node) Items() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Children
}

// Members returns the members of an object as JavaScript sees them: a repeated key has its first position and its
// last value, and keys that are whole numbers come first, in ascending order.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	members := make([]*Node, 0, len(n.Children))
	position := make(map[string]int, len(n.Children))
	for _, child := range n.Children {
		if i, seen := position[child.Key]; seen {
			members[i] = child
			continue
		}
		position[child.Key] = len(members)
		members = append(members, child)
	}
	slices.SortStableFunc(members, func(a, b *Node) int { return cmp.Compare(arrayIndex(a.Key), arrayIndex(b.Key)) })
	return members
}

// arrayIndex returns the number that a key spells, or one past the greatest index if JavaScript takes it for a name.
func arrayIndex(key string) uint64 {
	if key == "" || key[0] > '9' || key[0] == '0' && key != "0" {
		return math.MaxUint32
	}
	if index, err := strconv.ParseUint(key, 10, 32); err == nil {
		return index
	}
	return math.MaxUint32
}

// All yields n and every node below it, in the order of the text, each with the keys and indexes that lead to it
// from n. The path is valid only until the next step.
func (n *Node) All() iter.Seq2[[]string, *Node] {
	return func(yield func([]string, *Node) bool) {
		if n != nil {
			n.walk(nil, yield)
		}
	}
}

func (n *Node) walk(path []string, yield func([]string, *Node) bool) bool {
	if !yield(path, n) {
		return false
	}
	for i, child := range n.Children {
		step := child.Key
		if n.Kind == Array {
			step = strconv.Itoa(i)
		}
		if !child.walk(append(path, step), yield) {
			return false
		}
	}
	return true
}

// Value returns n as encoding/json would decode it into an any. A placeholder becomes its own text.
func (n *Node) Value() any {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == Bool:
		return n.True()
	case n.Kind == Number:
		number, _ := strconv.ParseFloat(n.Text, 64) // Out of range gives an infinity, as in JavaScript.
		return number
	case n.Kind == Array:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.Value()
		}
		return items
	case n.Kind == Object:
		members := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			members[child.Key] = child.Value()
		}
		return members
	}
	return n.Text
}

// Written returns the Text that n had when it was parsed. Print this, and not Text, of a tree in which
// placeholders have been replaced.
func (n *Node) Written() string {
	switch {
	case n == nil:
		return ""
	case n.value.raw == "":
		return n.Text
	}
	return n.value.text
}

// WrittenKey is [Node.Written] for the key.
func (n *Node) WrittenKey() string {
	if n.key.raw == "" {
		return n.Key
	}
	return n.key.text
}
