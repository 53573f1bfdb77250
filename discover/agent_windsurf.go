package discover

import (
	"cmp"
	"math"
	"path/filepath"
)

// windsurf describes Windsurf, now Devin Desktop, with the project as its workspace.
func windsurf() *agent {
	return &agent{
		name: "windsurf", title: "Windsurf",
		reads:   []string{".devin/rules/*.md", ".windsurf/rules/*.md", ".windsurfrules", agentsMD, "agents.md"},
		start:   startWindsurf,
		shelves: windsurfShelves, skills: skillRules{usesBody: true},
		touch: func(w *walk, t target) { addWindsurfFiles(w, below(w.Root, t.dir)) },
	}
}

func startWindsurf(w *walk) {
	devin := systemFolder("/etc/devin", "/Library/Application Support/Devin", `C:\ProgramData\Devin`)
	older := systemFolder("/etc/windsurf", "/Library/Application Support/Windsurf", `C:\ProgramData\Windsurf`)
	addWindsurfRules(w, userFile(filepath.Join(devin, "rules")), userFile(filepath.Join(older, "rules")))

	global := userFile(w.home(".codeium/windsurf/memories/global_rules.md"))
	global.limit = &limit{
		name: "Windsurf's cap of 6,000 characters for global rules", bytes: math.MaxInt64, characters: 6_000,
	}
	w.add(global)
	w.add(w.fileIn(w.Root, ".windsurfrules"))
	addWindsurfFiles(w, downward(cmp.Or(w.checkout(w.Root).Top, w.Root), w.dir))
}

func addWindsurfFiles(w *walk, dirs []string) {
	for _, dir := range dirs {
		addWindsurfRules(w, w.fileIn(dir, ".devin/rules"), w.fileIn(dir, ".windsurf/rules"))
		w.addFirst(w.fileIn(dir, agentsMD), w.fileIn(dir, "agents.md"))
	}
}

// addWindsurfRules adds the rules of the older folder only where the newer one has none.
func addWindsurfRules(w *walk, folder, older candidate) {
	format := ruleFormat{suffix: ".md", flat: true, read: readWindsurfRule}
	if len(w.filesIn(folder.path, format)) == 0 {
		folder = older
	} else {
		for _, path := range w.filesIn(older.path, format) {
			w.miss(path, "hidden by "+w.show(folder.path))
		}
	}
	folder.limit = &limit{
		name: "Windsurf's cap of 12,000 characters for a rule", bytes: math.MaxInt64, characters: 12_000,
	}
	w.addRules(folder, format)
}

func readWindsurfRule(f frontMatter) rule {
	switch globs := anyDepth(f.globs("globs")); f.text("trigger") {
	case "always_on":
		return rule{}
	case "model_decision":
		return rule{activation: ByModel}
	case "manual":
		return rule{activation: Manual}
	default:
		return onMatch(globs)
	}
}
