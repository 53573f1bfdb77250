package archive

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

// configNames is what OpenCode 1 or 2 reads in a config folder, besides its config files.
func configNames() []string {
	return []string{
		"cli.json", "tui.json", "tui.jsonc", "AGENTS.md", "package.json",
		"command", "commands", "skill", "skills", "agent", "agents", "plugin", "plugins",
		"mode", "modes", "theme", "themes", "tool", "tools",
	}
}

// isGenerated reports whether OpenCode makes a file of its config folder by itself.
func isGenerated(name string) bool {
	return slices.Contains([]string{"service.json", ".gitignore", "bun.lock", "bun.lockb", "package-lock.json"}, name)
}

// pathSettings returns the strings under some keys of a config, which may name a local file or folder.
func pathSettings(root *jsonc.Node, keys ...string) (nodes []*jsonc.Node) {
	for _, key := range keys {
		for _, node := range root.Get(key).All() {
			if node.Is(jsonc.String) {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

func (e *exporter) config(ctx context.Context) error {
	for _, step := range []func(context.Context) error{
		e.addConfigs, e.addOwnFiles, e.addIncluded, e.addConfigured, e.addPluginSettings, e.followAll,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	e.noteElsewhere()
	for _, folder := range e.configFolders() {
		e.noteUnused(folder)
	}
	if slices.ContainsFunc(e.added, func(file carried) bool { return listedTier("", file.name) == homeTier }) {
		e.manifest.Tiers = append(e.manifest.Tiers, homeTier)
	}
	return nil
}

func (e *exporter) configFolders() []string {
	if slices.Contains(e.homeFolders(), homeConfig) {
		return []string{TierConfig, homeConfig}
	}
	return []string{TierConfig}
}

func (e *exporter) addConfigs(context.Context) error {
	for _, file := range e.setup.files {
		if info, err := os.Stat(file.path); err == nil && e.checkNotOutput(info) != nil {
			return e.checkNotOutput(info)
		}
		e.noteLink(file.name, file.path)
		e.noteAdded(file.carried)
		if err := e.addDocument(TierConfig, file.name, file.mode, file.doc, file.text); err != nil {
			return err
		}
		if len(file.servers) > 0 && !e.wants(TierMCP) {
			e.leave("the MCP servers", "they move in the mcp tier")
		}
	}
	return nil
}

// addOwnFiles adds what OpenCode finds by its name, and the targets of {file:}.
func (e *exporter) addOwnFiles(ctx context.Context) error {
	var files []carried
	for _, folder := range append([]string{TierConfig}, e.homeFolders()...) {
		names := []string{"."}
		if slices.Contains(e.configFolders(), folder) {
			names = configNames()
		}
		for _, name := range names {
			files = append(files, carried{path.Join(folder, name), e.pathOf(path.Join(folder, name))})
		}
	}
	for _, file := range append(files, e.setup.carried...) {
		if err := e.addPath(ctx, TierConfig, file.name, file.path); err != nil {
			return err
		}
	}
	return nil
}

// addConfigured adds the instructions, skills and plugins that a config names.
func (e *exporter) addConfigured(ctx context.Context) error {
	for _, from := range e.setup.files {
		plugins := pathSettings(from.doc.Root, "plugin", "plugins")
		for _, node := range append(pathSettings(from.doc.Root, "instructions", "skills"), plugins...) {
			for _, file := range e.configured(from.carried, node.Text, slices.Contains(plugins, node)) {
				if err := e.addNamed(ctx, file, from.carried); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// configured returns the matches of a setting. A plugin from elsewhere is only named: it is a checkout with packages
// of its own, as a rule. So is a search of a whole tree elsewhere.
func (e *exporter) configured(from carried, written string, isPlugin bool) (files []carried) {
	written = strings.TrimPrefix(written, "file://")
	source := e.resolve(from, strings.Replace(written, "{env:HOME}/", "~/", 1))
	dir, pattern := doublestar.SplitPattern(filepath.ToSlash(source))
	if host.Exists(source) {
		dir, pattern = source, "."
	}
	base := e.placed(filepath.FromSlash(dir))
	if _, inside := e.memberOf(base.path); !inside && (isPlugin || strings.Contains(pattern, "**") ||
		host.Within(source, e.ConfigDir)) {
		if _, included := e.sources[base.name]; !included && host.Exists(base.path) && (pattern == "." || !isPlugin) {
			e.leave(e.Env.Tilde(source), label(from.name)+" names it, outside OpenCode's folders; "+
				"copy it yourself, or take it with --include")
		}
		return nil
	}
	matches := []string{"."}
	if pattern != "." {
		matches, _ = doublestar.Glob(os.DirFS(base.path), pattern, doublestar.WithNoFollow()) // A bad one has none.
	}
	for _, name := range matches {
		file := carried{path.Join(base.name, name), filepath.Join(base.path, name)}
		if checkFolder(file.name) == nil && !slices.ContainsFunc(strings.Split(name, "/"), isClutter) {
			e.noteRelocated(base)
			files = append(files, file)
		}
	}
	return files
}

// addPluginSettings adds the settings files at the top of a config folder, if there is a plugin that may read them.
// Each plugin has its own name for its file, and lore cannot read a package's code to learn it.
func (e *exporter) addPluginSettings(ctx context.Context) error {
	hasPlugins := slices.ContainsFunc(e.setup.files, func(file sourceConfig) bool {
		return len(pathSettings(file.doc.Root, "plugin", "plugins")) > 0
	}) || slices.ContainsFunc(e.added, func(file carried) bool { return isCode(configName(file.name)) })
	for _, folder := range e.configFolders() {
		entries, _ := os.ReadDir(e.pathOf(folder)) // A folder that is not there has none.
		for _, entry := range entries {
			member, extension := folder+"/"+entry.Name(), path.Ext(entry.Name())
			if !hasPlugins || !isJSON(member) && !slices.Contains([]string{".yaml", ".yml", ".toml"}, extension) {
				continue
			}
			if err := e.addGuessed(ctx, carried{member, e.pathOf(member)}, carried{name: "the plugins"}); err != nil {
				return err
			}
		}
	}
	return nil
}

// noteUnused names the rest of a folder, so that nothing is dropped silently.
func (e *exporter) noteUnused(folder string) {
	entries, _ := os.ReadDir(e.pathOf(folder)) // A folder that cannot be read has failed already.
	for _, entry := range entries {
		member := folder + "/" + entry.Name()
		info, err := os.Stat(e.pathOf(member))
		_, seen := e.sources[member]
		switch {
		case seen || err != nil || isClutter(entry.Name()) || entry.Name() == "service.json":
		case checkFolder(member) != nil || slices.ContainsFunc(e.setup.withheld, sameFile(info)):
		case isGenerated(configName(member)):
			e.unused = append(e.unused, Note{member, "OpenCode or a package manager makes it again"})
		case e.partly[member]:
			e.noteUnused(member)
		case !e.excluded(carried{member, e.pathOf(member)}):
			e.unused = append(e.unused, Note{
				member, cmp.Or(whyPrivate(e.pathOf(member)), "not one of OpenCode's own files, and nothing names it"),
			})
		}
	}
}
