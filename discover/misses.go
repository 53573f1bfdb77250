package discover

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/internal/base/host"
)

// isLookalike reports whether a name is that of some agent's guidance, or is easily taken for one.
func isLookalike(name string) bool {
	if len(name) < len("AGENT.md") || name[0] != '.' && !strings.EqualFold(name[len(name)-3:], ".md") {
		return false // A quick test that rejects most of a project's files.
	}
	return slices.ContainsFunc([]string{
		"AGENTS.md", "AGENT.md", "AGENTS.override.md", "AGENTS.local.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md",
		".cursorrules", ".windsurfrules",
	}, func(known string) bool { return strings.EqualFold(name, known) }) || name == "CONTEXT.md"
}

// guidanceGlob returns, as a glob, the guidance that people keep in a folder of this name, or "".
func guidanceGlob(name string) string {
	switch name {
	case ".agents":
		return "{AGENTS.md,GEMINI.md,rules/**/*.mdc}"
	case ".opencode", ".codex", ".gemini":
		return "{AGENTS,GEMINI}.md"
	case ".pi":
		return "{SYSTEM,APPEND_SYSTEM}.md"
	case ".claude":
		return "{CLAUDE.md,CLAUDE.local.md,AGENTS.md,rules/**/*.{md,mdc}}"
	case ".cursor", ".windsurf", ".devin":
		return "rules/**/*.{md,mdc}"
	case ".github":
		return "{copilot-instructions.md,instructions/**/*.md}"
	}
	return ""
}

// lookalikes returns the paths of all that looks like guidance for a folder with these entries.
func (s *survey) lookalikes(dir string, names []string) (paths []string) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if isLookalike(name) {
			paths = append(paths, path)
		} else if pattern := guidanceGlob(name); pattern != "" && host.Within(s.Root, s.look(path).path) {
			paths = append(paths, s.glob(path, pattern, s.show(path))...)
		}
	}
	return paths
}

// listNearMisses completes the chain's NotLoaded with the lookalikes in the folders that the agent passes. It drops
// repeats, and files that did load.
func (w *walk) listNearMisses() {
	for _, entry := range w.waiting {
		w.miss(entry.Path, entry.Reason)
	}
	dirs := host.Upward(w.dir, "")
	if w.target != nil {
		dirs = append(dirs, below(w.Root, w.target.dir)...)
	}
	for _, dir := range dirs {
		var names []string
		entries, _ := w.env.Files.ReadDir(dir)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		for _, path := range w.lookalikes(dir, names) {
			w.nearMiss(dir, path)
		}
	}
	if path := w.home(".claude/CLAUDE.md"); w.agent.name == "opencode" && w.look(path).isFile() {
		w.miss(path, "OpenCode 2 does not read it, as OpenCode 1 did")
	}

	listed := map[string]bool{}
	w.chain.NotLoaded = slices.DeleteFunc(w.chain.NotLoaded, func(m Miss) bool {
		repeated := listed[m.Path]
		listed[m.Path] = true
		return repeated || w.loaded(m.Path)
	})
}

func (w *walk) nearMiss(dir, path string) {
	switch reads := w.agent.readsPath(dir, path); {
	case !w.look(path).isFile():
	case !host.Within(w.Root, dir):
		if reads {
			w.miss(path, "past the end of the walk")
		}
	case !reads:
		w.miss(path, whyUnread([]*agent{w.agent}, dir, path))
	case w.target != nil && path == w.target.path:
		w.miss(path, "the target itself")
	case host.Within(dir, w.dir):
		w.miss(path, "not on "+w.agent.title+"'s walk from here")
	default:
		w.miss(path, w.agent.title+" does not load it for this target")
	}
}

// loaded reports whether the chain holds the file at path, under whatever name or letter case.
func (w *walk) loaded(path string) bool {
	n := w.look(path)
	return n.exists() && slices.ContainsFunc(w.chain.Files, func(e Entry) bool {
		return n.isSame(w.look(e.found))
	})
}

// readsPath reports whether path has a name that the agent looks for in dir.
func (a *agent) readsPath(dir, path string) bool {
	name := filepath.ToSlash(strings.TrimPrefix(path[len(dir):], separator))
	return slices.ContainsFunc(a.reads, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

// whyUnread explains a lookalike in dir that none of the chosen agents loads.
func whyUnread(chosen []*agent, dir, path string) string {
	var readers []string
	for _, a := range agents() {
		if !a.readsPath(dir, path) {
			continue
		}
		if slices.Contains(chosen, a) {
			return a.title + " does not load it from there"
		}
		readers = append(readers, a.title)
	}
	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	upper := strings.ToUpper(stem)
	spellings := []string{stem + ".mdc", stem + ".md", stem + ".instructions.md", upper + ".md", upper + "S.md"}
	for _, meant := range spellings {
		renamed := filepath.Join(filepath.Dir(path), meant)
		if slices.ContainsFunc(chosen, func(a *agent) bool { return a.readsPath(dir, renamed) }) {
			return "the name must be " + meant
		}
	}
	switch len(readers) {
	case 0:
		return "no agent looks for this name here"
	case 1:
		return "only " + readers[0] + " reads it"
	}
	last := len(readers) - 1
	return fmt.Sprintf("only %s and %s read it", strings.Join(readers[:last], ", "), readers[last])
}
