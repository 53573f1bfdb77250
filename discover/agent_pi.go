package discover

import "path/filepath"

// pi describes Pi 1.10, in a project that the user trusts.
func pi() *agent {
	return &agent{
		name: "pi", title: "Pi", reads: append(piNames(), ".pi/SYSTEM.md", ".pi/APPEND_SYSTEM.md"),
		start:   startPi,
		shelves: piShelves, skills: skillRules{needsYAML: true, hidesManual: true},
	}
}

func piNames() []string {
	return []string{"AGENTS.override.md", agentsMD, "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"}
}

func startPi(w *walk) {
	home := w.folder("PI_CODING_AGENT_DIR", ".pi/agent")
	addPrompt := func(name, reason string) {
		own, users := w.fileIn(w.dir, ".pi/"+name), userFile(filepath.Join(home, name))
		own.reason, users.reason = reason, reason
		w.addFirst(own, users)
	}
	addPrompt("SYSTEM.md", "replaces the system prompt")
	addPrompt("APPEND_SYSTEM.md", "extends the system prompt")
	w.addFirst(piCandidates(func(name string) candidate { return userFile(filepath.Join(home, name)) })...)

	checkout := w.checkout(w.dir)
	for _, dir := range downward("", w.dir) {
		name := piName(w, dir)
		// A worktree inside its main checkout has its own copy of that checkout's file.
		if dir == checkout.Main() && dir != checkout.Top && name != "" && name == piName(w, checkout.Top) {
			w.miss(filepath.Join(dir, name), "hidden by the worktree's own "+name)
			continue
		}
		w.addFirst(piCandidates(func(name string) candidate { return w.fileIn(dir, name) })...)
	}
}

func piCandidates(to func(name string) candidate) (candidates []candidate) {
	for _, name := range piNames() {
		candidates = append(candidates, to(name))
	}
	return candidates
}

// piName returns the name of the file that Pi takes from dir, or "".
func piName(w *walk, dir string) string {
	for _, name := range piNames() {
		if w.look(filepath.Join(dir, name)).isFile() {
			return name
		}
	}
	return ""
}
