package upgrade

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/script"
)

// maxScript is the size limit of a source file.
const maxScript = 8 << 20

// A configuredPlugin is an item of "plugin" or "plugins".
type configuredPlugin struct {
	at      report.Place
	written string
	path    string // Absolute, or "" for a package.
	oldKey  bool   // It stands under v1's "plugin", or did before a conversion.
	hidden  bool   // Its path holds the value of a placeholder.
}

func (a *audit) configuredPlugins() (plugins []configuredPlugin) {
	for _, f := range a.configs() {
		own := len(f.root.Get("plugins").Items())
		items := f.reading.Get("plugins").Items()
		for i, item := range items {
			name := cmp.Or(item.Get("package"), item)
			plugin := configuredPlugin{
				at: a.place(f.path, item.Line), written: name.Written(),
				oldKey: i < len(items)-own || a.wasForV1(f.path, name.Written()),
			}
			plugin.hidden = name.Text != plugin.written
			switch address, err := url.Parse(name.Text); {
			case strings.HasPrefix(name.Text, "-"): // This switches a plugin off.
				continue
			case err == nil && address.Scheme == "file":
				plugin.path = filepath.FromSlash(address.Path)
			case filepath.IsAbs(name.Text):
				plugin.path = name.Text
			case strings.HasPrefix(name.Text, "./") || strings.HasPrefix(name.Text, "../"):
				plugin.path = a.env.Abs(filepath.Join(filepath.Dir(f.path), name.Text))
			}
			plugins = append(plugins, plugin)
		}
	}
	return plugins
}

// scripts returns the JavaScript and TypeScript files directly in some folders of dir.
func scripts(dir string, folders ...string) (paths []string) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(dir, folder)) // A missing folder holds none.
		for _, entry := range entries {
			path := filepath.Join(dir, folder, entry.Name())
			extension := filepath.Ext(path)
			if (extension == ".ts" || extension == ".js") && isFile(path) && !strings.HasSuffix(path, ".d.ts") {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// foundPlugins returns the files that OpenCode loads because they are in a plugin folder.
func (a *audit) foundPlugins() (paths []string) {
	for _, dir := range a.dirs {
		paths = append(paths, scripts(dir, "plugin", "plugins")...)
	}
	return paths
}

// pluginFiles returns the entry point of every local plugin.
func (a *audit) pluginFiles() []string {
	paths := a.foundPlugins()
	for _, plugin := range a.configuredPlugins() {
		if plugin.path != "" && !plugin.hidden {
			v1, v2 := entryPoints(plugin.path)
			if entry := cmp.Or(v2, v1); entry != "" && !slices.Contains(paths, entry) {
				paths = append(paths, entry)
			}
		}
	}
	return paths
}

// entryPoints returns the file that each version loads for a configured path, or "".
func entryPoints(path string) (v1, v2 string) {
	if isFile(path) {
		return path, ""
	}
	var manifest *jsonc.Node
	if doc, err := config.Read(filepath.Join(path, "package.json")); err == nil {
		manifest = doc.Root
	}
	exports := manifest.Get("exports")
	export := cmp.Or(exports.Get("./server"), exports.Get("."), exports)
	for export.Is(jsonc.Object) {
		export = cmp.Or(export.Get("bun"), export.Get("import"), export.Get("default"))
	}
	if export.Str() != "" && manifest.Get("name") != nil {
		v2 = script.Resolve(filepath.Join(path, export.Text))
	} else {
		v2 = cmp.Or(script.Resolve(filepath.Join(path, "server")), script.Resolve(filepath.Join(path, "index")))
	}
	if main := manifest.Get("main").Str(); main != "" {
		return script.Resolve(filepath.Join(path, main)), v2
	}
	return v2, v2
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readScript gives an empty script for a file that cannot be read.
func readScript(path string) *script.Script {
	data, _ := host.ReadFile(path, maxScript)
	return script.Parse(string(host.Decode(data)))
}
