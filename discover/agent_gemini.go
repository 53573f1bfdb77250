package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// gemini describes Gemini CLI 0.72, in a folder that the user trusts.
func gemini() *agent {
	return &agent{
		name: "gemini", title: "Gemini CLI", reads: []string{"GEMINI.md"},
		start: startGemini, touch: touchGemini, refuses: refuseBlank,
		alsoReads: func(s *survey) []string {
			names, _ := geminiNames(s, s.Root)
			return names
		},
		includes: &includeSyntax{hops: 5, repeats: true, confined: true, resolve: func(_ *walk, from Entry, mention string) string {
			if strings.HasPrefix(mention, "~") {
				return ""
			}
			return beside(from.found, mention)
		}},
	}
}

func geminiHome(s *survey) string { return filepath.Join(s.folder("GEMINI_CLI_HOME", ""), ".gemini") }

// geminiNames returns the names that a session in dir looks for, and whether the project chose them.
func geminiNames(s *survey, dir string) (names []string, fromProject bool) {
	for _, folder := range []string{geminiHome(s), filepath.Join(dir, ".gemini")} {
		if chosen := texts(s.json(filepath.Join(folder, "settings.json")).Get("context", "fileName")); chosen != nil {
			names, fromProject = chosen[:min(len(chosen), 32)], folder != geminiHome(s)
		}
	}
	return append(names, "GEMINI.md"), fromProject
}

// geminiLeads returns a lead for each name in each folder. The empty folder is the user's own.
func geminiLeads(w *walk, dirs ...string) (leads []lead) {
	names, fromProject := geminiNames(w.survey, w.dir)
	for _, dir := range dirs {
		for _, name := range names {
			l := w.in(dir, name)
			if dir == "" {
				l = user(filepath.Join(geminiHome(w.survey), name))
			}
			if fromProject && name != "GEMINI.md" {
				l.origin = byProject
			}
			leads = append(leads, l)
		}
	}
	return leads
}

func startGemini(w *walk) {
	found := geminiLeads(w, host.Upward(w.dir, cmp.Or(w.nearest(w.dir, ".git"), w.dir))...)
	slices.SortFunc(found, func(a, b lead) int { return cmp.Compare(a.path, b.path) })
	for _, l := range append(geminiLeads(w, ""), found...) {
		w.add(l)
	}
}

func touchGemini(w *walk, t target) {
	for _, l := range geminiLeads(w, below(w.dir, t.dir)...) {
		w.add(l)
	}
}
