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
		// A variable that is set in an agent's settings arrives with its ~ unexpanded.
		return env.Expand(env.Get("LORE_HOME"))
	case env.Get("XDG_DATA_HOME") == "" && home == "":
		return ""
	}
	return filepath.Join(env.XDG("XDG_DATA_HOME", ".local", "share"), "lore")
}
