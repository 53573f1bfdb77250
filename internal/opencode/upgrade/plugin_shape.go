package upgrade

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/opencode/script"
)

//go:embed hooks.yaml
var hooksYAML []byte

var hookReplacements = sync.OnceValue(func() (table map[string]string) {
	if err := yaml.Unmarshal(hooksYAML, &table); err != nil {
		panic(err)
	}
	return table
})

func pluginShape(a *audit) error {
	for _, path := range a.pluginFiles() {
		path, source, export := followExport(path)
		shape := ""
		switch {
		case export.Kind == script.Named:
			shape = "only named exports"
		case export.Kind == script.Function:
			shape = "a function as its default export"
		case export.Kind != script.Object || export.Has("id") && (export.Has("setup") || export.Has("effect")):
			continue
		case export.Has("server"):
			shape = "v1's {id, server} as its default export"
		default:
			shape = "a default export that lacks id or setup"
		}
		a.fail(a.place(path, export.Line),
			fmt.Sprintf("This plugin has %s, so v2 fails to load it and runs on without it. "+
				"v2 needs a default {id, setup}.%s", shape, hookAdvice(source)),
			`Write export default { id: "name", setup(ctx) { … } }, and register each hook inside setup.`)
	}
	return nil
}

// followExport goes after a default export that a file only passes on.
func followExport(path string) (string, *script.Script, script.Export) {
	source := readScript(path)
	export := source.DefaultExport()
	for hops := 0; hops < 8 && strings.HasPrefix(export.From, "."); hops++ {
		path = script.Resolve(filepath.Join(filepath.Dir(path), export.From))
		source = readScript(path)
		export = source.DefaultExport()
	}
	return path, source, export
}

func hookAdvice(source *script.Script) string {
	var advice []string
	for _, name := range source.HookNames() {
		if replacement, ok := hookReplacements()[name]; ok && replacement == "" {
			advice = append(advice, code(name)+" has no direct replacement")
		} else if ok {
			advice = append(advice, code(name)+" becomes "+code(replacement))
		}
	}
	if advice == nil {
		return ""
	}
	return " Of its hooks, " + strings.Join(advice, "; ") + "."
}
