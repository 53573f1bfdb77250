// Package config finds and reads OpenCode's configuration: its folders, and the files that v1 and v2 load for a
// directory, in their order. It runs nothing and writes nothing.
//
// To edit a file, take its text from [Read]. The tree of a [Source] holds the values behind {env:} and {file:}, so it
// is for deciding only: print [jsonc.Node.Written], and never write it back.
package config

import (
	"cmp"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// Folders are the places where OpenCode keeps a user's files. They need not exist.
type Folders struct {
	Config        string // The global config folder of v2: OPENCODE_CONFIG_DIR, or else DefaultConfig.
	DefaultConfig string // The global config folder of v1, which reads OPENCODE_CONFIG_DIR as well.
	Data          string // The database and credentials.
	State         string // The service's address, and the terminal client's history.
	Cache         string
	System        string // Config that an administrator manages.
}

// Locate returns OpenCode's folders. They follow the XDG variables on every system.
func Locate(env host.Env) Folders {
	folders := Folders{
		DefaultConfig: filepath.Join(env.XDG("XDG_CONFIG_HOME", ".config"), "opencode"),
		Data:          filepath.Join(env.XDG("XDG_DATA_HOME", ".local", "share"), "opencode"),
		State:         filepath.Join(env.XDG("XDG_STATE_HOME", ".local", "state"), "opencode"),
		Cache:         filepath.Join(env.XDG("XDG_CACHE_HOME", ".cache"), "opencode"),
		System:        "/etc/opencode",
	}
	folders.Config = folders.DefaultConfig
	if dir := env.Get("OPENCODE_CONFIG_DIR"); dir != "" {
		folders.Config = env.Abs(dir)
	}
	switch runtime.GOOS {
	case "darwin":
		folders.System = "/Library/Application Support/opencode"
	case "windows":
		folders.System = filepath.Join(cmp.Or(env.Get("ProgramData"), `C:\ProgramData`), "opencode")
	}
	return folders
}

// On reports whether one of OpenCode's switches is set: to 1 or true, in any letter case.
func On(env host.Env, name string) bool {
	value := env.Get(name)
	return value == "1" || strings.EqualFold(value, "true")
}

// ProjectDisabled reports whether the environment tells a version to pass over the project's config and instructions.
func ProjectDisabled(env host.Env, version Version) bool {
	if _, set := env.Lookup("OPENCODE_CONFIG_PROJECT_DISABLE"); set && version == V2 {
		return On(env, "OPENCODE_CONFIG_PROJECT_DISABLE")
	}
	return On(env, "OPENCODE_DISABLE_PROJECT_CONFIG")
}
