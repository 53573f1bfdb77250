package repository

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// Excludes returns the ignore files that hold for a whole checkout, weakest first, and whether git matches names
// there in any letter case. Without git, it returns git's defaults.
func (c Checkout) Excludes(ctx context.Context, env host.Env) (files []string, anyCase bool) {
	ctx, cancel := context.WithTimeout(ctx, time.Second) // A config may include a pipe.
	defer cancel()
	env.Dir = c.Top
	out, _ := Git(ctx, env, "", "config", "-z", "--path", "--get-regexp", `^core\.(excludesfile|ignorecase)$`)

	users := filepath.Join(env.XDG("XDG_CONFIG_HOME", ".config"), "git", "ignore")
	for setting := range strings.SplitSeq(out, "\x00") {
		switch key, value, _ := strings.Cut(setting, "\n"); key {
		case "core.excludesfile":
			users = env.Abs(value)
		case "core.ignorecase":
			anyCase = value == "true"
		}
	}
	return []string{users, filepath.Join(c.Common, "info", "exclude")}, anyCase
}
