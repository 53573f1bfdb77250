// Package redact takes the secrets out of JSON trees, leaving {env:NAME} markers, and puts them back. In other text it
// only finds them.
package redact

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
)

// A Marker is a secret that became {env:Name}.
type Marker struct {
	Where string // Such as "provider.x.options.apiKey" or "command[2]".
	Key   string
	Name  string
	Value string
}

// A Redactor gives out the names of one archive, which all end up in one environment. The zero value is ready.
type Redactor struct {
	values map[string]*string // By name. Nil for a variable that the user already has.
	serial map[string]int     // The last number tried after a name.

	allowed map[[2]string]bool // The keys and values that the user has marked as no secrets.
}

// Reserve keeps new markers off the variables that a tree already reads.
func (r *Redactor) Reserve(root *jsonc.Node) {
	for _, node := range root.All() {
		for _, name := range variables(node.Text) {
			r.take(name, nil)
		}
	}
}

// take gives a name to a value, unless it stands for another.
func (r *Redactor) take(name string, value *string) bool {
	if r.values == nil {
		r.values, r.serial = map[string]*string{}, map[string]int{}
	}
	held, taken := r.values[name]
	if !taken {
		r.values[name] = value
	}
	return !taken || held != nil && value != nil && *held == *value
}

// name returns the first of the choices that is free, or else the last with a number.
func (r *Redactor) name(value string, choices ...string) (name string) {
	for _, choice := range choices {
		if name = variable(choice); r.take(name, &value) {
			return name
		}
	}
	for {
		r.serial[name] = max(r.serial[name], len(choices)) + 1
		if numbered := fmt.Sprintf("%s_%d", name, r.serial[name]); r.take(numbered, &value) {
			return numbered
		}
	}
}

// variable turns a path into a name that any shell can set.
func variable(path string) string {
	name := strings.Join(strings.FieldsFunc(strings.ToUpper(path), func(r rune) bool {
		return (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	}), "_")
	if name != "" && name[0] <= '9' {
		return "_" + name
	}
	return cmp.Or(name, "SECRET")
}

// File redacts a whole document. A name is built from the secret's path.
func (r *Redactor) File(root *jsonc.Node) []Marker {
	return r.redact(root, func(leaf Leaf, _ secret.Match) []string { return []string{leaf.Where} })
}

// Server redacts an MCP server. The names are those that opencode-portable gives.
func (r *Redactor) Server(server string, root *jsonc.Node) []Marker {
	return r.redact(root, func(leaf Leaf, match secret.Match) []string {
		own := func(name string) []string { return []string{server + "_" + name} }
		shared := func(name string) []string { return []string{name, server + "_" + name} }
		part := match.Name
		if match.Kind == secret.KindURLPassword {
			part = "password"
		}
		argument, isArgument := strings.CutPrefix(leaf.Where, "command[")
		switch {
		case leaf.Parent == "environment":
			return shared(leaf.Name + "_" + part)
		case leaf.Parent == "headers":
			return own(leaf.Name)
		case !isArgument:
			return own(leaf.Where + "_" + part)
		case match.Name != "":
			return shared(match.Name)
		case part == "" && leaf.Holds() != "":
			return own(leaf.Name)
		}
		return own("arg" + argument + part)
	})
}

func (r *Redactor) redact(root *jsonc.Node, names func(Leaf, secret.Match) []string) (markers []Marker) {
	r.Reserve(root)
	replace := func(leaf Leaf, text string, matches []secret.Match) string {
		return secret.Replace(text, matches, func(match secret.Match) string {
			value := text[match.Start:match.End]
			marker := Marker{leaf.Where, leaf.Name, r.name(value, names(leaf, match)...), value}
			markers = append(markers, marker)
			return "{env:" + marker.Name + "}"
		})
	}
	Walk(root, func(leaf Leaf) {
		node := leaf.Node
		if r.allowed[[2]string{node.Key, node.Text}] {
			return
		}
		node.Key = replace(leaf, node.Key, secret.Find(node.Key))
		if matches := leaf.secrets(); len(matches) > 0 {
			node.Kind, node.Text = jsonc.String, replace(leaf, node.Text, matches)
		}
	})
	return markers
}

// Hidden returns a copy of a tree that is fit to print.
func Hidden(root *jsonc.Node) *jsonc.Node {
	root = root.Clone()
	Walk(root, func(leaf Leaf) {
		leaf.Node.Key = secret.Hide(leaf.Node.Key)
		if matches := leaf.secrets(); len(matches) > 0 {
			leaf.Node.Kind = jsonc.String
			leaf.Node.Text = secret.Replace(leaf.Node.Text, matches, func(secret.Match) string { return "[hidden]" })
		}
	})
	return root
}
