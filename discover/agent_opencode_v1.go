package discover

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

// openCodeV1 describes OpenCode 1.19.5.
func openCodeV1() *agent {
	return &agent{
		name: "opencode-v1", title: "OpenCode 1", reads: []string{agentsMD, "CLAUDE.md", "CONTEXT.md"},
		start: startOpenCodeV1, touch: touchOpenCodeV1, refuses: refuseEmpty, repeatsLinks: true,
	}
}

func startOpenCodeV1(w *walk) {
	configDir := openCodeConfigDir(w)
	if value, set := w.env.Lookup("OPENCODE_CONFIG_DIR"); set && value == "" {
		configDir = w.dir
	}
	global := []lead{user(filepath.Join(configDir, agentsMD))}
	if v1ReadsClaude(w) {
		global = append(global, user(w.home(".claude/CLAUDE.md")))
	}
	addFirstThatExists(w, global)

	dirs := host.Upward(w.dir, w.checkout(w.dir).Top)
	if config.ProjectDisabled(w.env, config.V1) {
		w.warn(projectConfigOff)
		dirs = []string{configDir}
	} else {
		addFirstName(w, dirs)
	}

	for _, entry := range w.instructions(config.V1) {
		pattern := w.untilde(entry.Text)
		if dir, name := filepath.Split(pattern); filepath.IsAbs(pattern) {
			pattern = glob.Escape(filepath.ToSlash(dir)) + name // Only the last component is a glob.
		}
		for _, l := range w.matchInstruction(entry, pattern, dirs) {
			w.add(l)
		}
	}
}

// addFirstName loads every file with the first name that exists anywhere on the walk.
func addFirstName(w *walk, dirs []string) {
	winner := ""
	for _, name := range v1Names(w) {
		var leads []lead
		for _, dir := range dirs {
			leads = append(leads, w.in(dir, name))
		}
		loop := slices.IndexFunc(leads, func(l lead) bool {
			dead := w.look(l.path).dead
			return dead != nil && !errors.Is(dead, fs.ErrNotExist)
		})
		switch {
		case winner != "":
			w.hide(winner, leads)
		case loop >= 0:
			w.usable(leads[loop].path)
			w.hide(leads[loop].path, leads)
		default:
			for _, l := range leads {
				if w.add(l); winner == "" && w.look(l.path).exists() {
					winner = l.path
				}
			}
		}
	}
}

func touchOpenCodeV1(w *walk, t target) {
	if t.path == t.dir {
		return
	}
	for _, dir := range host.Upward(t.dir, w.dir) {
		if dir == w.dir || !strings.HasPrefix(dir, w.dir) { // A prefix of the text, so web2 passes for web.
			return
		}
		var leads []lead
		for _, name := range v1Names(w) {
			leads = append(leads, w.in(dir, name))
		}
		if first := slices.IndexFunc(leads, func(l lead) bool { return w.look(l.path).exists() }); first < 0 || leads[first].path != t.path {
			addFirstThatExists(w, leads)
		}
	}
}

// addFirstThatExists is addFirst, except that a folder hides the later names too.
func addFirstThatExists(w *walk, leads []lead) {
	for i, l := range leads {
		if w.add(l); w.look(l.path).exists() {
			w.hide(l.path, leads[i+1:])
			return
		}
	}
}

func v1ReadsClaude(w *walk) bool {
	return !config.On(w.env, "OPENCODE_DISABLE_CLAUDE_CODE") && !config.On(w.env, "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT")
}

func v1Names(w *walk) []string {
	if v1ReadsClaude(w) {
		return w.agent.reads
	}
	return []string{agentsMD, "CONTEXT.md"}
}
