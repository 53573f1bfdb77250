package upgrade

import "github.com/lore/lore/internal/opencode/script"

func customTool(a *audit) error {
	for _, dir := range a.dirs {
		for _, path := range scripts(dir, "tool", "tools") {
			if export := readScript(path).DefaultExport(); export.Kind != script.None {
				a.fail(a.place(path, export.Line),
					"v1 offers the custom tools in this file. v2 does not look in this folder, and gives no warning.",
					"Register them from a plugin in .opencode/plugins/, with ctx.tool.transform(…).")
			}
		}
	}
	return nil
}
