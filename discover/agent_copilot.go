package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// copilot describes the GitHub Copilot CLI, 1.0.
func copilot() *agent {
	return &agent{
		name: "copilot", title: "Copilot",
		reads: []string{
			".github/copilot-instructions.md", agentsMD, "CLAUDE.md", "GEMINI.md",
			".github/instructions/**/*.instructions.md", ".claude/rules/**/*.md",
		},
		start: startCopilot, refuses: refuseCopy,
		shelves: copilotShelves,
		skills:  skillRules{usesBody: true, needsYAML: true, hidesManual: true, dropsLonger: 1024},
		touch: func(w *walk, t target) {
			for _, dir := range below(copilotRoot(w), t.dir) {
				addCopilotFiles(w, dir)
				if !host.Within(dir, w.dir) {
					addCopilotRules(w, dir)
				}
			}
		},
		includes: &includeSyntax{hops: unboundedHops, trims: true, confined: true, resolve: resolveCopilotInclude},
	}
}

func resolveCopilotInclude(_ *walk, from Entry, mention string) string {
	name := filepath.Base(from.found)
	if name == "GEMINI.md" || strings.HasSuffix(name, ".instructions.md") {
		return ""
	}
	if filepath.IsAbs(mention) || strings.HasPrefix(mention, "~") {
		return ""
	}
	return beside(from.found, mention)
}

func copilotRules() ruleFormat {
	read := func(f frontMatter) rule {
		if globs := f.globs("applyTo"); !slices.Contains(globs, "**/*") && !slices.Contains(globs, "*") {
			return onMatch(globs)
		}
		return rule{}
	}
	return ruleFormat{suffix: ".instructions.md", read: read}
}

func copilotRoot(w *walk) string { return cmp.Or(w.checkout(w.dir).Top, w.dir) }

func startCopilot(w *walk) {
	home, root := w.folder("COPILOT_HOME", ".copilot"), copilotRoot(w)
	w.add(userFile(filepath.Join(home, "copilot-instructions.md")))
	for _, dir := range append([]string{root}, host.Upward(w.dir, root)...) {
		addCopilotFiles(w, dir)
	}
	w.addRules(userFile(filepath.Join(home, "instructions")), copilotRules())
	addCopilotRules(w, root)
	addCopilotRules(w, w.dir)
	for dir := range strings.SplitSeq(w.env.Get("COPILOT_CUSTOM_INSTRUCTIONS_DIRS"), ",") {
		dir = strings.TrimSpace(dir)
		if dir != "" {
			w.add(userFile(filepath.Join(w.env.Abs(dir), agentsMD)))
			w.addRules(userFile(w.env.Abs(dir)), copilotRules())
		}
	}
}

func addCopilotFiles(w *walk, dir string) {
	w.add(w.fileIn(dir, ".github/copilot-instructions.md"))
	w.add(w.fileIn(dir, agentsMD))
	w.add(w.fileIn(dir, "CLAUDE.md"))
	w.add(w.fileIn(dir, "GEMINI.md"))
}

func addCopilotRules(w *walk, dir string) {
	w.addRules(w.fileIn(dir, ".github/instructions"), copilotRules())
	w.addRules(w.fileIn(dir, ".claude/rules"), claudeRules())
}

// refuseCopy refuses a file whose text has loaded already.
func refuseCopy(w *walk, e Entry) string {
	for _, loaded := range w.chain.Files {
		if loaded.Bytes != e.Bytes {
			continue
		}
		first, _ := loaded.Text()
		if second, err := e.Text(); err == nil && slices.Equal(first, second) {
			return "a copy of " + w.show(loaded.Path)
		}
	}
	return refuseEmpty(w, e)
}
