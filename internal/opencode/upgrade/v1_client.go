package upgrade

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/script"
)

const (
	clientV1     = "@opencode-ai/sdk"
	clientAdvice = "Move to @opencode/client. Its events have no replay or reconnection, " +
		"so subscribe again and reload the state after a break."
)

func v1Client(a *audit) error {
	sources, err := a.projectFiles(script.IsSource)
	plugins := a.pluginFiles()
	for _, dir := range a.dirs {
		sources = append(sources, scripts(dir, "tool", "tools")...)
	}
	sources = append(sources, plugins...)
	slices.Sort(sources)
	for _, path := range slices.Compact(sources) {
		isPlugin := slices.Contains(plugins, path)
		data, _ := host.ReadFile(path, maxScript)
		if !isPlugin && !bytes.Contains(data, []byte(clientV1)) {
			continue
		}
		source := readScript(path)
		importLine, callLine := source.Imports(clientV1), source.Calls("client")
		if importLine > 0 {
			a.warn(a.place(path, importLine), "This code uses "+clientV1+
				", the client of v1's API, which v2 has replaced. Its successor is @opencode/client.", clientAdvice)
		} else if isPlugin && callLine > 0 && !source.DefaultExport().Has("id") {
			a.warn(a.place(path, callLine), "This plugin calls v1's API client, which a v2 plugin is not given.",
				"Use ctx.session and the other parts of ctx. Outside a plugin: "+clientAdvice)
		}
	}
	return err
}

// projectFiles returns those of the project's own files that are wanted. It follows no link.
func (a *audit) projectFiles(wanted func(path string) bool) (paths []string, err error) {
	foreign := []string{"node_modules", "vendor", "dist", "build", "out", "target", "coverage"}
	err = filepath.WalkDir(a.root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == a.root: // What cannot be listed is not the project's code.
		case entry.IsDir():
			name := entry.Name()
			hidden := strings.HasPrefix(name, ".") && name != ".opencode" && name != ".github"
			if hidden || slices.Contains(foreign, name) || host.Exists(filepath.Join(path, ".git")) {
				return filepath.SkipDir
			}
		case entry.Type().IsRegular() && wanted(path):
			paths = append(paths, path)
		}
		return a.ctx.Err()
	})
	return paths, err
}
