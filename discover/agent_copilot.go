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
		touch: func(w *walk, t target) {
			for _, dir := range below(copilotRoot(w), t.dir) {
				addCopilotFiles(w, dir)
				if !host.Within(dir, w.dir) {
					addCopilotRules(w, dir)
				}
			}
		},
		includes: &includeSyntax{hops: unboundedHops, trims: true, confined: true, resolve: func(_ *walk, from Entry, mention string) string {
			name := filepath.Base(from.found)
			if name == "GEMINI.md" || strings.HasSuffix(name, ".instructions.md") || filepath.IsAbs(mention) || strings.HasPrefix(mention, "~") {
				return ""
			}
			return beside(from.found, mention)
		}},
	}
}

func copilotRules() ruleFormat {
	return ruleFormat{suffix: ".instructions.md", read: func(f front) rule { return onMatch(f.globs("applyTo")) }}
}

func copilotRoot(w *walk) string { return cmp.Or(w.checkout(w.dir).Top, w.dir) }

func startCopilot(w *walk) {
	home, root := w.folder("COPILOT_HOME", ".copilot"), copilotRoot(w)
	w.add(user(filepath.Join(home, "copilot-instructions.md")))
	for _, dir := range append([]string{root}, host.Upward(w.dir, root)...) {
		addCopilotFiles(w, dir)
	}
	w.addRules(user(filepath.Join(home, "instructions")), copilotRules())
	addCopilotRules(w, root)
	addCopilotRules(w, w.dir)
	for dir := range strings.SplitSeq(w.env.Get("COPILOT_CUSTOM_INSTRUCTIONS_DIRS"), ",") {
		if dir = strings.TrimSpace(dir); dir != "" {
			w.add(user(filepath.Join(w.env.Abs(dir), agentsMD)))
			w.addRules(user(w.env.Abs(dir)), copilotRules())
		}
	}
}

func addCopilotFiles(w *walk, dir string) {
	w.add(w.in(dir, ".github/copilot-instructions.md"))
	w.add(w.in(dir, agentsMD))
	w.add(w.in(dir, "CLAUDE.md"))
	w.add(w.in(dir, "GEMINI.md"))
}

func addCopilotRules(w *walk, dir string) {
	w.addRules(w.in(dir, ".github/instructions"), copilotRules())
	w.addRules(w.in(dir, ".claude/rules"), claudeRules())
}

// refuseCopy turns away a file whose text has loaded already.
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
