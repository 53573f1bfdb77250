//go:build live

package upgrade

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/testkit/livetest"
)

// TestLiveFindingsAreReal gives OpenCode 2 a setup, and holds what it loads and sends against the findings.
func TestLiveFindingsAreReal(t *testing.T) {
	model := livetest.NewModel(t, nil)
	env := livetest.Home(t).With("OPENCODE_CONFIG_CONTENT=" + model.OpenCodeConfig())
	shaped := func(id string) string { return `export default { id: "` + id + `", setup() {} }` }
	plugins := map[string]string{ // Each has its own path for an id.
		".opencode/plugins/good.js":    shaped(".opencode/plugins/good.js"),
		".opencode/plugins/named.js":   `export const Named = async () => ({})`,
		".opencode/plugin/function.js": `export default async () => ({})`,
		".opencode/plugin/server.js":   `export default { id: ".opencode/plugin/server.js", server: async () => ({}) }`,
		"file.js":                      shaped("file.js"),
		"folder/index.js":              shaped("folder/index.js"),
		"main/lib.js":                  shaped("main/lib.js"),
		"exported/lib.js":              shaped("exported/lib.js"),
	}
	for path, text := range plugins {
		livetest.WriteFile(t, filepath.Join(env.Dir, path), text)
	}
	for path, text := range map[string]string{
		"main/package.json":         `{"name": "main", "main": "lib.js"}`,
		"exported/package.json":     `{"name": "exported", "type": "module", "exports": {".": "./lib.js"}}`,
		".opencode/tools/deploy.js": `export default { description: "Deploy", args: {}, execute: async () => "" }`,
		"CLAUDE.md":                 "Indent with marmalade.",
		"AGENTS.txt":                "Plan with todowrite.",
		"opencode.json": `{"plugins": [
			"./file.js",
			"./main",
			"./folder", "./exported"],
			"instructions": ["AGENTS.txt"], "agents": {"build": {"request": {"body": {"temperature": 0.123}}}}}`,
	} {
		livetest.WriteFile(t, filepath.Join(env.Dir, path), text)
	}
	result, err := Check(t.Context(), env, Options{})
	if err != nil {
		t.Fatal(err)
	}
	reported := func(rule, place string) bool {
		return slices.ContainsFunc(result.Findings, func(f report.Finding) bool {
			return f.Rule == rule && strings.HasPrefix(f.String(), place)
		})
	}

	server := livetest.Serve(t, env)
	server.Prompt(t, server.NewSession(t, env.Dir, map[string]any{"title": "t"}), "go")
	var loaded json.RawMessage
	server.Get(t, "plugin?"+livetest.Location(env.Dir), &loaded)
	for path := range plugins {
		entry := map[string]string{"file.js": "opencode.json:2", "main/lib.js": "opencode.json:3"}[path]
		broken := reported("plugin-shape", path) || entry != "" && reported("plugin-path", entry)
		if loads := strings.Contains(string(loaded), `"id":"`+path+`"`); loads == broken {
			t.Errorf("%s: OpenCode loads it: %v; lore reports it: %v", path, loads, broken)
		}
	}
	request := model.Requests()[0]
	for rule, works := range map[string]bool{
		"custom-tool":      strings.Contains(request.Body, "deploy"),
		"todowrite":        slices.Contains(request.Tools, "todowrite"),
		"instruction-file": strings.Contains(request.Body, "marmalade"),
		"agent-options":    strings.Contains(request.Body, "0.123"),
	} {
		if works == reported(rule, "") {
			t.Errorf("%s: it works in OpenCode: %v; lore reports it: %v", rule, works, works)
		}
	}
}
