package redact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
)

// A Leaf is a node with its place. An item of an array is named by the flag before it, or else by the array's key.
// No name in it holds a secret, even where the key did.
type Leaf struct {
	secret.Setting
	Node  *jsonc.Node
	Where string

	unnamed bool // Keys here are the user's own labels, and say nothing about their values.

	ofServer          bool // It is part of an MCP server.
	afterPasswordFlag bool
}

// Walk visits every node of a tree, in the order of the text. Visit may change a node's key and text.
func Walk(root *jsonc.Node, visit func(Leaf)) {
	if root != nil {
		walk(Leaf{Node: root}, visit)
	}
}

func walk(leaf Leaf, visit func(Leaf)) {
	visit(leaf)
	labels := []string{
		"keybind", "keybinds", "keymap", "dependencies", "devDependencies", "peerDependencies", "scripts",
	}
	flag, kind := "", leaf.Node.Get("type").Str()
	for i, node := range leaf.Node.Children {
		child := Leaf{Node: node, unnamed: leaf.unnamed || slices.Contains(labels, leaf.Name)}
		child.ofServer = leaf.ofServer || kind == "local" || kind == "remote"
		if leaf.Node.Kind == jsonc.Object {
			child.Name, child.Parent = secret.Hide(node.Key), leaf.Name
			child.Where = strings.TrimPrefix(leaf.Where+"."+child.Name, ".")
			if node.Key == "value" && leaf.Node.Get("name").Is(jsonc.String) { // As in {"name": "TOKEN", "value": …}.
				child.Name = secret.Hide(leaf.Node.Get("name").Text)
			}
			walk(child, visit)
			continue
		}
		child.Name, child.Where = leaf.Name, fmt.Sprintf("%s[%d]", leaf.Where, i)
		isFlag := strings.HasPrefix(node.Text, "--") || len(node.Text) == 2 && node.Text[0] == '-'
		if flag != "" && !isFlag {
			child.Name, child.afterPasswordFlag = flag, takesPassword(leaf.Node.Children, flag)
		}
		flag = node.Str()
		if !strings.HasPrefix(flag, "-") || strings.ContainsAny(flag, "= ") || child.Holds() != "" {
			flag = ""
		}
		walk(child, visit)
	}
}

// secrets returns the secrets in a scalar.
func (l Leaf) secrets() []secret.Match {
	switch {
	case l.Node.Kind == jsonc.String && l.unnamed:
		return secret.InValue(secret.Setting{}, l.Node.Text)
	case l.Node.Kind == jsonc.String:
		return secret.Merge(append(secret.InValue(l.Setting, l.Node.Text), l.inConnection()...))
	case l.Node.Kind == jsonc.Number && len(l.Node.Text) >= 4 && l.Holds() != "":
		return secret.InValue(l.Setting, l.Node.Text)
	}
	return nil
}
