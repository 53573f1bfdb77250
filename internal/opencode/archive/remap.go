package archive

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

// This file moves the paths in settings and agents from the source machine to this one.

// remap rewrites the keys of a tree as well as its values, since a permission rule has its path in a key. A key stays
// if the object has one for this machine already: the two would become one rule.
func (i *importer) remap(root *jsonc.Node) (changed bool) {
	for _, node := range root.All() {
		if moved := i.paths.Rewrite(node.Text); moved != node.Text {
			node.Text, changed = moved, true
		}
		for _, member := range node.Children {
			if moved := i.paths.Rewrite(member.Key); moved != member.Key && node.Get(moved) == nil {
				member.Key, changed = moved, true
			}
		}
	}
	return changed
}

// isDefinition reports whether a file, named from its config folder, is a Markdown agent or command.
func isDefinition(name string) bool {
	folder, _, nested := strings.Cut(name, "/")
	return nested && path.Ext(name) == ".md" &&
		slices.Contains([]string{"agent", "mode", "command"}, strings.TrimSuffix(folder, "s"))
}

// remapDefinition rewrites a Markdown agent or command. It stays as it is if a new path would break its front matter,
// for which OpenCode drops the whole agent.
func (i *importer) remapDefinition(text string) string {
	moved := i.paths.Rewrite(text)
	before, err := config.ParseFrontMatter([]byte(text))
	if err != nil || moved == text {
		return moved
	}
	i.remap(before.Root)
	after, err := config.ParseFrontMatter([]byte(moved))
	if err != nil || !reflect.DeepEqual(after.Root.Value(), before.Root.Value()) {
		return text
	}
	return moved
}
