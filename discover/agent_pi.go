package discover

import "path/filepath"

// pi describes Pi 1.10, in a project that the user trusts.
func pi() *agent {
	return &agent{name: "pi", title: "Pi", reads: append(piNames(), ".pi/SYSTEM.md", ".pi/APPEND_SYSTEM.md"), start: startPi}
}

func piNames() []string {
	return []string{"AGENTS.override.md", agentsMD, "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"}
}

func startPi(w *walk) {
	home := w.folder("PI_CODING_AGENT_DIR", ".pi/agent")
	for _, prompt := range [][2]string{{"SYSTEM.md", "replaces the system prompt"}, {"APPEND_SYSTEM.md", "extends the system prompt"}} {
		own, users := w.in(w.dir, ".pi/"+prompt[0]), user(filepath.Join(home, prompt[0]))
		own.reason, users.reason = prompt[1], prompt[1]
		w.addFirst(own, users)
	}
	w.addFirst(piLeads(func(name string) lead { return user(filepath.Join(home, name)) })...)

	checkout := w.checkout(w.dir)
	for _, dir := range downward("", w.dir) {
		// A worktree inside its main checkout has its own copy of that checkout's file.
		if name := piName(w, dir); dir == checkout.Main() && dir != checkout.Top && name != "" && name == piName(w, checkout.Top) {
			w.miss(filepath.Join(dir, name), "hidden by the worktree's own "+name)
			continue
		}
		w.addFirst(piLeads(func(name string) lead { return w.in(dir, name) })...)
	}
}

func piLeads(to func(name string) lead) (leads []lead) {
	for _, name := range piNames() {
		leads = append(leads, to(name))
	}
	return leads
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
