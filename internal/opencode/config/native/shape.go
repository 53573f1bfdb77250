package native

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

// A shape is a piece of OpenCode's schema. It returns the value less what v2 ignores in it, or nil for a bad value.
// It does not change n.
type shape func(r *reader, path string, n *jsonc.Node) *jsonc.Node

type fields map[string]shape

// A reader collects what shapes find.
type reader struct {
	losses []Loss
	bad    Loss // The value that failed last.
}

func (r *reader) fail(path string, n *jsonc.Node, want string) *jsonc.Node {
	r.bad = lossAt(Invalid, path, n, want)
	return nil
}

// unit reads something that v2 keeps or discards as a whole, and records the loss if it is discarded.
func (r *reader) unit(s shape, path string, n *jsonc.Node) *jsonc.Node {
	if n == nil {
		return nil
	}
	mark := len(r.losses)
	kept := s(r, path, n)
	if kept == nil {
		r.bad.Unit = path
		r.losses = append(r.losses[:mark], r.bad)
	}
	return kept
}

func (s shape) accepts(n *jsonc.Node) bool { return n != nil && s(&reader{}, "", n) != nil }

// opaque reports whether a value depends on a placeholder that has not been replaced.
func opaque(n *jsonc.Node) bool { return n.Is(jsonc.Placeholder) || config.HasPlaceholder(n.Str()) }

// scalar accepts a placeholder too, since its value is not known.
func scalar(kind jsonc.Kind, want string, ok func(*jsonc.Node) bool) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if n.Is(jsonc.Placeholder) || n.Is(kind) && (ok == nil || opaque(n) || ok(n)) {
			return n
		}
		return r.fail(path, n, want)
	}
}

func anything(_ *reader, _ string, n *jsonc.Node) *jsonc.Node { return n }

func text() shape    { return scalar(jsonc.String, "a string", nil) }
func boolean() shape { return scalar(jsonc.Bool, "true or false", nil) }
func number() shape  { return scalar(jsonc.Number, "a number", nil) }
func off() shape     { return scalar(jsonc.Bool, "false", (*jsonc.Node).False) }

func whole(least float64) shape {
	return scalar(jsonc.Number, fmt.Sprintf("a whole number from %g up", least), func(n *jsonc.Node) bool {
		value, _ := n.Value().(float64)
		return value >= least && value == math.Trunc(value)
	})
}

func words(choices ...string) shape {
	want := "one of " + strings.Join(choices, ", ")
	return scalar(jsonc.String, want, func(n *jsonc.Node) bool { return slices.Contains(choices, n.Text) })
}

// WrittenOut is the Detail of a [Section.Fault] that lies in a placeholder.
const WrittenOut = "written out"

// literal marks a value that its translation depends on, so that a placeholder will not do.
func literal(s shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if opaque(n) {
			return r.fail(path, n, WrittenOut)
		}
		return s(r, path, n)
	}
}

// either reports the failure of the choice that got furthest, or else of the first.
func either(choices ...shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		mark, furthest := len(r.losses), Loss{}
		for _, choice := range choices {
			if kept := choice(r, path, n); kept != nil {
				return kept
			}
			r.losses = r.losses[:mark]
			if furthest.Reason == 0 || len(r.bad.Path) > len(furthest.Path) {
				furthest = r.bad
			}
		}
		r.bad = furthest
		return nil
	}
}

// with returns a copy of a container that has other children.
func with(n *jsonc.Node, children []*jsonc.Node) *jsonc.Node {
	copied := *n
	copied.Children = children
	return &copied
}

func list(item shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if !n.Is(jsonc.Array) {
			return r.fail(path, n, "an array")
		}
		items := make([]*jsonc.Node, len(n.Children))
		for i, child := range n.Children {
			if items[i] = item(r, fmt.Sprintf("%s[%d]", path, i), child); items[i] == nil {
				return nil
			}
		}
		return with(n, slices.DeleteFunc(items, isSkipped))
	}
}

// skipped is what a shape returns for a value that is left out without harm to what holds it.
func skipped() *jsonc.Node { return &jsonc.Node{} }

func isSkipped(n *jsonc.Node) bool { return n.Kind == 0 }

// alone discards a bad value without invalidating the object that holds it.
func alone(s shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if kept := r.unit(s, path, n); kept != nil {
			return kept
		}
		return skipped()
	}
}

// lost is a key that v2 ignores, once its value has passed s.
func lost(reason Reason, detail string, s shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if s(r, path, n) == nil {
			return nil
		}
		r.losses = append(r.losses, lossAt(reason, path, n, detail))
		return skipped()
	}
}

func dropped(s shape) shape { return lost(Dropped, "", s) }

// foreign is a key of the other format, with its counterpart in this one.
func foreign(counterpart string) shape { return lost(Mixed, counterpart, anything) }

func record(value shape) shape { return open(nil, value) }

func object(known fields, required ...string) shape {
	s := open(known, lost(Unknown, "", anything))
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		kept := s(r, path, n)
		for _, key := range required {
			if kept != nil && kept.Get(key) == nil {
				return r.fail(path, n, fmt.Sprintf("an object with %q", key))
			}
		}
		return kept
	}
}

// open is an object whose other members have the shape rest.
func open(known fields, rest shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if !n.Is(jsonc.Object) {
			return r.fail(path, n, "an object")
		}
		members := n.Members()
		for i, member := range members {
			s, ok := known[member.Key]
			if !ok {
				s = rest
			}
			if members[i] = s(r, below(path, member), member); members[i] == nil {
				return nil
			}
		}
		return with(n, slices.DeleteFunc(members, isSkipped))
	}
}
