package upgrade

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

//go:embed keybinds.txt
var migratedKeybinds string

// counterparts returns the key in cli.json for each key of tui.json that migrates.
func counterparts() map[string]string {
	return map[string]string{
		"$schema": "", "theme": "theme", "keybinds": "keybinds", "plugin": "plugins", "plugin_enabled": "plugins",
		"leader_timeout": "leader", "scroll_speed": "scroll", "scroll_acceleration": "scroll", "attention": "attention",
		"diff_style": "diffs", "mouse": "mouse", "cursor": "cursor",
	}
}

func isTerminalKey(key string) bool { return key == "theme" || key == "keybinds" || key == "tui" }

func terminalSettings(a *audit) error {
	folders := config.Locate(a.env)
	cli, hasCLI := config.Open(a.env, config.V2, config.Global, filepath.Join(folders.Config, "cli.json"))
	migrating := filepath.Join(folders.Config, "tui.json")
	remedy := fmt.Sprintf("Put the settings in %s before v2 first starts, which builds cli.json from that file alone.",
		a.env.Tilde(migrating))
	if hasCLI {
		remedy = fmt.Sprintf("Put the settings in %s, in its own keys, such as theme.name.", a.env.Tilde(cli.Path))
	}
	for _, f := range a.configs() {
		for _, member := range f.root.Members() {
			if isTerminalKey(member.Key) {
				a.warn(a.place(f.path, member.Line),
					fmt.Sprintf("v2 drops %q: its terminal client does not read this file.", member.Key), remedy)
			}
		}
	}
	for _, path := range a.terminalFiles(folders) {
		tui, exists := config.Open(a.env, config.V2, config.Global, path)
		pending := slices.ContainsFunc(tui.Root.Members(), func(setting *jsonc.Node) bool {
			key, migrates := counterparts()[setting.Key]
			global := host.Within(folders.Config, path) || host.Within(folders.DefaultConfig, path)
			return setting.Key != "$schema" && (!hasCLI || !global || migrates && cli.Root.Get(key) == nil)
		})
		switch {
		case !exists:
		case path == migrating && !hasCLI:
			a.reportMigration(tui)
		case pending && path == migrating:
			a.warn(a.place(path, 1),
				"cli.json exists and lacks some of these settings. "+
					"v2 migrates tui.json only while there is no cli.json.", remedy)
		case pending:
			a.warn(a.place(path, 1),
				"These terminal settings will not migrate: v2 takes only the global tui.json, "+
					"not tui.jsonc and not a project's.", remedy)
		}
	}
	return nil
}

// terminalFiles returns the paths at which v1 looks for terminal settings.
func (a *audit) terminalFiles(folders config.Folders) (paths []string) {
	dirs := append([]string{folders.Config, folders.DefaultConfig}, a.dirs...)
	for dir := a.env.Dir; ; dir = filepath.Dir(dir) {
		if dirs = append(dirs, dir); dir == a.v1.Root() || dir == filepath.Dir(dir) {
			break
		}
	}
	for _, dir := range dirs {
		paths = append(paths, filepath.Join(dir, "tui.json"), filepath.Join(dir, "tui.jsonc"))
	}
	if path := a.env.Get("OPENCODE_TUI_CONFIG"); path != "" {
		paths = append(paths, a.env.Abs(path))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (a *audit) reportMigration(tui config.Source) {
	if tui.Err != nil {
		a.warn(a.place(tui.Path, config.LineOf(tui.Err)),
			fmt.Sprintf("The file cannot be read, so none of it migrates: %v.", tui.Err), "Fix the syntax error.")
	}
	for _, setting := range tui.Root.Members() {
		if _, migrates := counterparts()[setting.Key]; !migrates {
			a.warn(a.place(tui.Path, setting.Line),
				fmt.Sprintf("The terminal setting %q will not migrate to cli.json.", setting.WrittenKey()),
				"Look for its counterpart in v2's settings, or do without it.")
		}
	}
	for _, binding := range tui.Root.Get("keybinds").Members() {
		if !strings.Contains(migratedKeybinds, "\n"+binding.Key+"\n") {
			a.warn(a.place(tui.Path, binding.Line),
				fmt.Sprintf("The keybind %q will not migrate to cli.json: v2 does not know it.", binding.WrittenKey()),
				`Bind one of v2's commands under "keybinds" in cli.json instead.`)
		}
	}
}
