package config

import (
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

// A Setup is the config that one version of OpenCode loads when it starts in a directory.
type Setup struct {
	Version Version
	Sources []Source // Those that exist, lowest precedence first, broken ones included.
	Dirs    []Dir    // The folders searched for agents, commands and plugins, in the same order.

	merged int // The number of Sources in v1's global folder.
}

// A Dir is an existing folder that may hold agents, commands and plugins.
type Dir struct {
	Path  string
	Layer Layer
	After int // The number of Sources that its contents outrank.

	overlay Overlay
}

// LoadV2 reads what v2 loads when it starts in env.Dir, which should be a real path.
func LoadV2(env host.Env) *Setup {
	l := &loader{env: env, Setup: &Setup{Version: V2}}
	folders := Locate(env)
	l.folder(Global, folders.Config)
	l.explicit()

	// The user's and the system's files count once, even when the walk meets them.
	own := map[string]bool{}
	for _, dir := range []string{folders.Config, folders.System} {
		own[env.Files.RealPath(dir)] = true
		for _, name := range fileNames() {
			own[env.Files.RealPath(filepath.Join(dir, name))] = true
		}
	}
	if !ProjectDisabled(env, V2) && !own[env.Files.RealPath(env.Dir)] {
		dirs := host.Upward(env.Dir, "")
		for _, dir := range slices.Backward(dirs) {
			for _, name := range fileNames() {
				if path := filepath.Join(dir, name); !own[env.Files.RealPath(path)] {
					l.file(Project, path)
				}
			}
		}
		for _, dir := range slices.Backward(dirs) {
			if path := filepath.Join(dir, ".opencode"); !own[env.Files.RealPath(path)] {
				l.folder(Project, path)
			}
		}
	}
	l.content()
	l.folder(System, folders.System)
	return l.Setup
}

// LoadV1 reads what v1 loads when it starts in env.Dir. Top is git's top level there, or "" outside a repository.
func LoadV1(env host.Env, top string) *Setup {
	l := &loader{env: env, Setup: &Setup{Version: V1}}
	folders := Locate(env)
	l.file(Global, filepath.Join(folders.DefaultConfig, "config.json"))
	l.files(Global, folders.DefaultConfig)
	l.merged = len(l.Sources)
	l.explicit()

	var dirs []string
	if !ProjectDisabled(env, V1) {
		dirs = host.Upward(env.Dir, top)
	}
	for _, dir := range slices.Backward(dirs) {
		l.files(Project, dir)
	}
	if env.Get("OPENCODE_CONFIG_DIR") != "" && folders.Config == folders.DefaultConfig {
		l.files(Global, folders.Config)
	}
	l.dir(Global, folders.DefaultConfig)
	for _, dir := range dirs {
		if dir != env.Home {
			l.folder(Project, filepath.Join(dir, ".opencode"))
		} else {
			l.folder(Global, filepath.Join(dir, ".opencode"))
		}
	}
	l.folder(Global, filepath.Join(env.Home, ".opencode"))
	l.folder(Global, folders.Config)
	l.content()
	l.files(System, folders.System)
	return l.Setup
}

// An Entry is a value with the source that holds it.
type Entry struct {
	Source *Source
	*jsonc.Node
}

// Instructions returns the strings of the "instructions" arrays, in the order in which OpenCode joins them.
func (s *Setup) Instructions() (entries []Entry) {
	for i := range s.Sources {
		source := &s.Sources[i]
		list := source.Root.Get("instructions")
		// v1 merges the files of its global folder by key, so there a later array replaces an earlier one.
		if i < s.merged && list.Is(jsonc.Array) {
			entries = nil
		}
		for _, item := range list.Items() {
			if item.Is(jsonc.String) {
				entries = append(entries, Entry{source, item})
			}
		}
	}
	return entries
}

type loader struct {
	*Setup
	env host.Env
}

func fileNames() []string { return []string{"opencode.json", "opencode.jsonc"} }

func (l *loader) file(layer Layer, path string) {
	if !filepath.IsAbs(path) { // There is no home folder.
		return
	}
	if source, ok := Open(l.env, l.Version, layer, path); ok {
		l.Sources = append(l.Sources, source)
	}
}

func (l *loader) files(layer Layer, dir string) {
	for _, name := range fileNames() {
		l.file(layer, filepath.Join(dir, name))
	}
}

func (l *loader) dir(layer Layer, path string) {
	info, err := l.env.Files.Stat(path)
	if err == nil && info.IsDir() && filepath.IsAbs(path) {
		l.Dirs = append(l.Dirs, Dir{Path: path, Layer: layer, After: len(l.Sources)})
	}
}

// folder loads a config folder, unless it has been loaded.
func (l *loader) folder(layer Layer, path string) {
	if !slices.ContainsFunc(l.Dirs, func(dir Dir) bool { return dir.Path == path }) {
		l.files(layer, path)
		l.dir(layer, path)
	}
}

func (l *loader) explicit() {
	if path := l.env.Get("OPENCODE_CONFIG"); path != "" {
		l.file(Explicit, l.env.Abs(path))
	}
}

func (l *loader) content() {
	text := l.env.Get(ContentPath)
	if text == "" {
		return
	}
	source := Source{Path: ContentPath, Layer: Content}
	doc, err := Parse([]byte(text))
	if source.Err = err; err == nil {
		source.Root, source.Err = Expand(l.env, l.Version, l.env.Dir, doc.Root)
	}
	l.Sources = append(l.Sources, source)
}
