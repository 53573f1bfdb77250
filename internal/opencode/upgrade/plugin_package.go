package upgrade

import (
	"fmt"

	"github.com/lore/lore/internal/base/report"
)

// pluginPackage cannot tell more without installing the package. One that was written under v2's own key is taken to
// be chosen for v2.
func pluginPackage(a *audit) error {
	for _, plugin := range a.configuredPlugins() {
		if plugin.path == "" && plugin.oldKey {
			a.add(finding{
				severity: report.Warning, at: plugin.at, cause: "package", subject: "(" + plugin.written + ")",
				message: fmt.Sprintf("The plugin package %s was chosen for v1. Unless it has a default {id, setup}, "+
					"v2 fails to load it and runs on without it.", plugin.written),
				remedy: `See whether it has a release for v2, and then list that under "plugins".`,
			})
		}
	}
	return nil
}
