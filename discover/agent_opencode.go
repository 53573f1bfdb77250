package discover

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

const agentsMD = "AGENTS.md"

// openCode describes OpenCode 2.2.5.
func openCode() *agent {
	return &agent{
		name: "opencode", title: "OpenCode", reads: []string{agentsMD},
		start: startOpenCode, touch: touchOpenCode, resolvesLinks: true,
		shelves: openCodeShelves(upToTop), skills: skillRules{hidesManual: true, takesFiles: true},
	}
}

func startOpenCode(w *walk) {
	configDir, root := openCodeConfigDir(w), openCodeRoot(w)
	w.add(userFile(filepath.Join(configDir, agentsMD)))

	end, bases := root, host.Upward(w.dir, root)
	if host.Within(w.realHome, w.dir) {
		end = w.realHome
	}
	if config.ProjectDisabled(w.env, config.V2) {
		w.warn(projectConfigOff)
		bases = []string{configDir}
	} else {
		for _, dir := range host.Upward(w.dir, end) {
			w.add(w.fileIn(dir, agentsMD))
		}
	}

	for _, entry := range w.instructions(config.V2) {
		candidates := w.matchInstruction(entry, entry.Text, bases)
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.path, b.path) })
		for _, c := range candidates {
			w.add(c)
		}
	}
}

func openCodeConfigDir(w *walk) string {
	return once(w.survey, "config folder", "", func() string { return config.Locate(w.env).Config })
}

// openCodeRoot returns what OpenCode takes for the project.
func openCodeRoot(w *walk) string {
	from := w.dir
	if w.names != nil {
		from = w.Root // A scan enters no nested repository.
	}
	marked := once(w.survey, "marker", from, func() string { return w.nearest(from, ".git", ".hg") })
	if marked != "" && w.look(filepath.Join(marked, ".git")).exists() {
		marked = w.checkout(marked).Top
	}
	return cmp.Or(marked, w.dir)
}

func touchOpenCode(w *walk, t target) {
	if root := openCodeRoot(w); !host.Within(root, t.dir) {
		if t.path != "" {
			const message = "the target %s is not inside %s, so nothing loads for it"
			w.warn(fmt.Sprintf(message, w.show(t.path), w.env.Tilde(root)))
		}
		return
	}
	read, from := "", t.dir
	if t.path != "" {
		n := w.look(t.path)
		read, from = n.path, n.path
		if !n.isDir() {
			from = filepath.Dir(read)
		}
	}
	for _, dir := range host.Upward(from, w.dir) {
		c := w.fileIn(dir, agentsMD)
		c.repeat = true
		// OpenCode skips the target itself, and files in or above the folder in which it started.
		n := w.look(c.path)
		if !n.exists() || n.path != read && !host.Within(filepath.Dir(n.path), w.dir) {
			w.add(c)
		}
	}
}
