package archive

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

// This file knows what OpenCode loads besides its config folder. Export carries it, or else names it.

const explicitVariable = "OPENCODE_CONFIG"

// serviceVariables returns what "opencode service set env" has stored.
func (m Machine) serviceVariables() map[string]string {
	variables := map[string]string{}
	if doc, err := config.Read(filepath.Join(m.ConfigDir, "service.json")); err == nil {
		for _, member := range doc.Root.Get("env").Members() {
			variables[member.Key] = member.Str()
		}
	}
	return variables
}

// openCodeEnv returns the environment that OpenCode's service has when it is started from here.
func (m Machine) openCodeEnv() host.Env {
	env := m.Env
	for name, value := range m.serviceVariables() {
		env = env.With(name + "=" + value)
	}
	return env
}

// homeFolders returns those that are not the config folder under another name.
func (e *exporter) homeFolders() []string {
	return slices.DeleteFunc(homeFolders(), func(folder string) bool {
		return host.RealPath(e.pathOf(folder)) == host.RealPath(e.ConfigDir)
	})
}

// otherConfigs returns the config files that load beside the main ones. They need not exist.
func (e *exporter) otherConfigs() []carried {
	if !e.wants(TierConfig) {
		return nil
	}
	members := []string{"config/config.json"}
	if slices.Contains(e.homeFolders(), homeConfig) {
		members = append(members, homeConfig+"/opencode.json", homeConfig+"/opencode.jsonc")
	}
	var files []carried
	for _, member := range members {
		files = append(files, carried{member, e.pathOf(member)})
	}
	path := e.openCodeEnv().Get(explicitVariable)
	if path == "" || !host.Exists(e.Env.Abs(path)) {
		return files
	}
	file := e.placed(e.Env.Abs(path))
	if e.manifest.ExplicitConfig = file.name; !isMain(file.name) && !slices.Contains(files, file) {
		files = append(files, file)
	}
	return files
}

// placed gives a path its member: its own in a folder that OpenCode reads, or else one in external/.
func (e *exporter) placed(path string) carried {
	if member, ok := e.memberOf(path); ok {
		return carried{member, path}
	}
	return carried{"config/" + e.externalName(path), path}
}

// noteElsewhere names what OpenCode loads and an archive cannot hold.
func (e *exporter) noteElsewhere() {
	e.manifest.ServiceVariables = slices.Sorted(maps.Keys(e.serviceVariables()))
	for _, name := range e.manifest.ServiceVariables {
		e.leave("$"+name, `a variable of the service; store it again with "opencode service set env"`)
	}
	env := e.openCodeEnv()
	for _, name := range []string{config.ContentPath, "OPENCODE_PERMISSION", "OPENCODE_TUI_CONFIG"} {
		if env.Get(name) != "" {
			e.leave("$"+name, "OpenCode takes settings from this variable; set it on the new machine too")
		}
	}
	folders := config.Locate(env)
	paths := []string{folders.System}
	for _, name := range append(mainNames(), "AGENTS.md", ".claude/CLAUDE.md") {
		paths = append(paths, filepath.Join(e.Env.Home, name))
	}
	if folders.Config == e.ConfigDir && host.RealPath(folders.DefaultConfig) != host.RealPath(e.ConfigDir) {
		for _, name := range slices.Concat(mainNames(), configNames()) {
			paths = append(paths, filepath.Join(folders.DefaultConfig, name))
		}
	}
	for _, path := range paths {
		if host.Exists(path) && !e.out.Has(e.placed(path).name) {
			e.leave(e.Env.Tilde(path), "OpenCode may load it, but an import does not write there; copy it yourself")
		}
	}
}
