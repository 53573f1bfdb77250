package archive

import (
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

// This file moves the paths in settings and agents from the source machine to this one.

// remap rewrites the keys of a tree as well as its values, since a permission rule has its path in a key. A key stays
// if the object has one for this machine already: the two would become one rule.
func (i *importer) remap(root *jsonc.Node) {
	for _, node := range root.All() {
		node.Text = i.paths.Rewrite(node.Text)
		for _, member := range node.Children {
			if moved := i.paths.Rewrite(member.Key); moved != member.Key && node.Get(moved) == nil {
				member.Key = moved
			}
		}
	}
}

// relocate points the settings of a config or a server at the archive's copy of what they name outside OpenCode's
// folders, unless this machine has the original.
func (i *importer) relocate(root *jsonc.Node) {
	if !i.wants(TierConfig) {
		return
	}
	keys := []string{"instructions", "skills", "plugin", "plugins", "reference", "references", "command", "cwd"}
	for _, node := range pathSettings(root, keys...) {
		written := strings.TrimPrefix(node.Text, "file://")
		scheme := strings.TrimSuffix(node.Text, written)
		file := host.Env{Dir: i.ConfigDir, Home: i.Env.Home}.Expand(strings.Replace(written, "{env:HOME}/", "~/", 1))
		for _, moved := range i.in.Manifest.Relocated {
			original := filepath.Clean(i.paths.Rewrite(moved.Source))
			if host.Within(original, file) && checkFolder(moved.Path) == nil && !hasMatches(file) {
				node.Text = scheme + filepath.ToSlash(filepath.Join(i.pathOf(moved.Path), file[len(original):]))
			}
		}
	}
}

func hasMatches(pattern string) bool {
	matches, _ := doublestar.FilepathGlob(pattern, doublestar.WithNoFollow()) // A bad pattern has none.
	return len(matches) > 0 || host.Exists(pattern)
}

// remapMarkdown rewrites an agent, a skill or any other prompt. It stays as it is if a new path would break its front
// matter, for which OpenCode drops the whole file.
func (i *importer) remapMarkdown(member, text string) string {
	if !strings.EqualFold(path.Ext(member), ".md") {
		return text
	}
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
