package upgrade

import (
	"fmt"
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/config"
)

func configDir(a *audit) error {
	folders := config.Locate(a.env)
	if folders.Config == folders.DefaultConfig || a.madeForV2() {
		return nil
	}
	var lost []string
	for _, f := range a.files {
		if !f.inV2 && !f.empty() && host.Within(folders.DefaultConfig, f.path) &&
			filepath.Base(f.path) != "config.json" {
			lost = append(lost, f.path)
		}
	}
	if lost = append(lost, scripts(folders.DefaultConfig, "plugin", "plugins")...); len(lost) > 0 {
		a.warn(a.place(lost[0], 1),
			fmt.Sprintf("OPENCODE_CONFIG_DIR is added to the global folder in v1, and replaces it in v2, "+
				"which loses the %s in %s.",
				term.Count(len(lost), "file"), a.env.Tilde(folders.DefaultConfig)),
			"Move what is needed into "+a.env.Tilde(folders.Config)+", or unset the variable.")
	}
	return nil
}
