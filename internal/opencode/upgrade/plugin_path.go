package upgrade

import (
	"fmt"
	"slices"
)

func pluginPath(a *audit) error {
	found := a.foundPlugins()
	for _, plugin := range a.configuredPlugins() {
		if plugin.path == "" || slices.Contains(found, plugin.path) {
			continue
		}
		switch v1, v2 := entryPoints(plugin.path); {
		case v1 == plugin.path:
			a.fail(plugin.at,
				fmt.Sprintf("The plugin path %s is a file. v1 loads it, and v2 skips it: "+
					"a configured path must be a folder.", plugin.written),
				"Make the file the index.ts of a folder and name that folder, "+
					"or move the file into .opencode/plugins/.")
		case v1 != "" && v2 == "":
			a.fail(plugin.at,
				fmt.Sprintf(`v2 finds no entry point in the plugin folder %s, `+
					`since it does not go by "main" in package.json.`, plugin.written),
				`Add an index.ts, or a "name" and "exports" to package.json.`)
		}
	}
	return nil
}
