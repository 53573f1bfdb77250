package redact

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
)

// Placeholders returns text with each {KIND:ARGUMENT} replaced by what with returns for the argument, unless that
// is refused.
func Placeholders(text, kind string, with func(argument string) (replacement string, ok bool)) string {
	var out strings.Builder
	for opening := "{" + kind + ":"; ; {
		before, rest, _ := strings.Cut(text, opening)
		argument, after, closed := strings.Cut(rest, "}")
		if !closed {
			return out.String() + text
		}
		replacement, ok := with(argument)
		if !ok {
			replacement = opening + argument + "}"
		}
		out.WriteString(before + replacement)
		text = after
	}
}

func variables(text string) (names []string) {
	Placeholders(text, "env", func(name string) (string, bool) {
		names = append(names, name)
		return "", false
	})
	return names
}

// Restore fills the markers that values has, and reports whether there were any. It edits strings of the tree, so a
// quote in a value is escaped when the tree is printed.
func Restore(root *jsonc.Node, values map[string]string) (filled bool) {
	fill := func(name string) (string, bool) {
		value, ok := values[name]
		filled = filled || ok
		return value, ok
	}
	for _, node := range root.All() {
		node.Key = Placeholders(node.Key, "env", fill)
		if node.Is(jsonc.String) {
			node.Text = Placeholders(node.Text, "env", fill)
		}
	}
	return filled
}

// Same reports whether two trees hold the same values, where a marker in the first stands for any text. So a config
// is the same as the one it was exported from, and as one whose secrets were restored.
func Same(archived, local *jsonc.Node, markers map[string]bool) bool {
	switch {
	case archived == nil || local == nil:
		return archived == local
	case archived.Kind == jsonc.String && (local.Kind == jsonc.String || local.Kind == jsonc.Placeholder):
		return fits(archived.Text, local.Text, markers)
	case archived.Kind == jsonc.String && local.Kind == jsonc.Number:
		return archived.Text != local.Text && fits(archived.Text, local.Text, markers)
	case archived.Kind != local.Kind:
		return false
	case archived.Kind == jsonc.Array:
		return slices.EqualFunc(archived.Children, local.Children, func(a, b *jsonc.Node) bool {
			return Same(a, b, markers)
		})
	case archived.Kind == jsonc.Object:
		return sameMembers(archived.Members(), local.Members(), markers) &&
			(archived.Key != "permission" || sameOrder(archived, local))
	}
	return archived.Value() == local.Value()
}

// sameOrder compares the order of two equal maps of permission rules, of which the last that matches wins.
func sameOrder(archived, local *jsonc.Node) bool {
	return slices.EqualFunc(archived.Members(), local.Members(), func(a, b *jsonc.Node) bool {
		return (a.Key == b.Key || strings.Contains(a.Key, "{env:")) && sameOrder(a, b)
	})
}

func sameMembers(archived, local []*jsonc.Node, markers map[string]bool) bool {
	if len(archived) != len(local) {
		return false
	}
	byKey := make(map[string]*jsonc.Node, len(local))
	for _, member := range local {
		byKey[member.Key] = member
	}
	for i, member := range archived {
		other := byKey[member.Key]
		if other == nil && fits(member.Key, local[i].Key, markers) {
			other = local[i]
		}
		if !Same(member, other, markers) {
			return false
		}
	}
	return true
}

func fits(pattern, text string, markers map[string]bool) bool {
	if pattern == text {
		return true
	}
	const wildcard = "\x00"
	parts := strings.Split(Placeholders(pattern, "env",
		func(name string) (string, bool) { return wildcard, markers[name] }), wildcard)
	text, ok := strings.CutPrefix(text, parts[0])
	if !ok || len(parts) == 1 {
		return false
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}
