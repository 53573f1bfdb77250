package upgrade

import (
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/permission"
)

func ignoredSource(a *audit) error {
	if a.env.Get(permission.PermissionVariable) != "" {
		a.warn(a.place(permission.PermissionVariable, 0),
			"v1 reads rules from OPENCODE_PERMISSION, and v2 ignores the variable.",
			`Put them under "permission" in opencode.json, or in OPENCODE_CONFIG_CONTENT.`)
	}
	folders := config.Locate(a.env)
	for _, f := range a.files {
		switch {
		case f.inV2 || f.empty():
		case f.path == filepath.Join(folders.DefaultConfig, "config.json"):
			a.warn(a.place(f.path, 1), "v1 reads the global config.json, and v2 ignores it.",
				"Rename it to opencode.json, or merge it into that file.")
		case !host.Within(folders.DefaultConfig, f.path): // Those are for config-dir to report.
			a.warn(a.place(f.path, 1), "v1 reads this file, and v2 does not when it starts in this folder.",
				"Move it into "+a.env.Tilde(folders.Config)+".")
		}
	}
	return nil
}
