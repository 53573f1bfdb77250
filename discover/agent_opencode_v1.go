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
		shelves: openCodeShelves(upToRoot), skills: skillRules{needsName: true},
	}
}

func startOpenCodeV1(w *walk) {
	configDir := openCodeConfigDir(w)
	if value, set := w.env.Lookup("OPENCODE_CONFIG_DIR"); set && value == "" {
		configDir = w.dir
	}
	global := []candidate{userFile(filepath.Join(configDir, agentsMD))}
	if v1ReadsClaude(w) {
		global = append(global, userFile(w.home(".claude/CLAUDE.md")))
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
		pattern := w.expandHome(entry.Text)
		if dir, name := filepath.Split(pattern); filepath.IsAbs(pattern) {
			pattern = glob.Escape(filepath.ToSlash(dir)) + name // Only the last component is a glob.
		}
		for _, c := range w.matchInstruction(entry, pattern, dirs) {
			w.add(c)
		}
	}
}

// addFirstName loads every file with the first name that exists anywhere on the walk.
func addFirstName(w *walk, dirs []string) {
	winner := ""
	for _, name := range v1Names(w) {
		var candidates []candidate
		for _, dir := range dirs {
			candidates = append(candidates, w.fileIn(dir, name))
		}
		loop := slices.IndexFunc(candidates, func(c candidate) bool {
			linkErr := w.look(c.path).linkErr
			return linkErr != nil && !errors.Is(linkErr, fs.ErrNotExist)
		})
		switch {
		case winner != "":
			w.hide(winner, candidates)
		case loop >= 0:
			w.usable(candidates[loop].path)
			w.hide(candidates[loop].path, candidates)
		default:
			for _, c := range candidates {
				w.add(c)
				if winner == "" && w.look(c.path).exists() {
					winner = c.path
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
		// OpenCode 1 compares the paths as text, so it takes web2 to be inside web.
		if dir == w.dir || !strings.HasPrefix(dir, w.dir) {
			return
		}
		var candidates []candidate
		for _, name := range v1Names(w) {
			candidates = append(candidates, w.fileIn(dir, name))
		}
		first := slices.IndexFunc(candidates, func(c candidate) bool { return w.look(c.path).exists() })
		if first < 0 || candidates[first].path != t.path {
			addFirstThatExists(w, candidates)
		}
	}
}

// addFirstThatExists is addFirst, except that a folder hides the later names too.
func addFirstThatExists(w *walk, candidates []candidate) {
	for i, c := range candidates {
		w.add(c)
		if w.look(c.path).exists() {
			w.hide(c.path, candidates[i+1:])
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
