package index

import (
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
)

// DefaultDir returns where a user's store is, given their home directory and environment (as NAME=value): in
// $LORE_HOME, else $XDG_DATA_HOME/lore, else ~/.local/share/lore. With none of these it returns "", which [Open]
// takes for an empty store and [Edit] refuses.
func DefaultDir(home string, environ []string) string {
	env := host.Env{Home: home, Vars: environ}
	switch {
	case env.Get("LORE_HOME") != "":
		return env.Expand(env.Get("LORE_HOME")) // An agent's settings pass a ~ on as it is.
	case env.Get("XDG_DATA_HOME") == "" && home == "":
		return ""
	}
	return filepath.Join(env.XDG("XDG_DATA_HOME", ".local", "share"), "lore")
}
