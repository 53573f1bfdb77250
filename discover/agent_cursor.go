package discover

import (
	"path/filepath"
	"strings"
)

// cursor describes Cursor, with the project as its workspace.
func cursor() *agent {
	return &agent{
		name: "cursor", title: "Cursor",
		reads: []string{".cursor/rules/**/*.mdc", ".cursorrules", agentsMD, "CLAUDE.md"},
		start: func(w *walk) {
			w.add(w.fileIn(w.Root, ".cursorrules"))
			w.add(w.fileIn(w.Root, "CLAUDE.md"))
			addCursorFiles(w, downward(w.Root, w.dir))
		},
		touch:    func(w *walk, t target) { addCursorFiles(w, below(w.Root, t.dir)) },
		includes: &includeSyntax{hops: unboundedHops, trims: true, resolve: resolveCursorInclude},
		shelves:  cursorShelves, skills: skillRules{usesBody: true},
	}
}

func resolveCursorInclude(w *walk, from Entry, mention string) string {
	if filepath.Ext(from.found) != ".mdc" {
		return ""
	}
	if path := beside(from.found, mention); w.look(path).exists() {
		return path
	}
	return beside(w.Root+separator, mention)
}

func addCursorFiles(w *walk, dirs []string) {
	for _, dir := range dirs {
		w.addRules(w.fileIn(dir, ".cursor/rules"), ruleFormat{suffix: ".mdc", read: readCursorRule})
		w.add(w.fileIn(dir, agentsMD))
	}
}

func readCursorRule(f frontMatter) rule {
	switch globs := anyDepth(f.globs("globs")); {
	case strings.EqualFold(f.text("alwaysApply"), "true"):
		return rule{}
	case len(globs) > 0:
		return rule{ByGlob, globs}
	case f.text("description") != "":
		return rule{activation: ByModel}
	}
	return rule{activation: Manual}
}
