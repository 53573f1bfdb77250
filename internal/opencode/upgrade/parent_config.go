package upgrade

import (
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

func parentConfig(a *audit) error {
	for _, f := range a.files {
		if !f.inV1 && f.layer == config.Project && !f.empty() && !a.madeForV2() &&
			a.v1.Root() != "" && !host.Within(a.v1.Root(), f.path) {
			a.warn(a.place(f.path, 1),
				"This file lies above the git root. v1 ignores it, and v2 reads it for this project.",
				"Move or remove it, unless it is meant for every project below it.")
		}
	}
	return nil
}
