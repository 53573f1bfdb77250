package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// maxGeminiNames bounds the file names that lore takes from a setting.
const maxGeminiNames = 32

// gemini describes Gemini CLI 0.72, in a folder that the user trusts.
func gemini() *agent {
	return &agent{
		name: "gemini", title: "Gemini CLI", reads: []string{"GEMINI.md"},
		start: startGemini, touch: touchGemini, refuses: refuseBlank,
		shelves: geminiShelves, skills: skillRules{needsName: true, flatOnly: true},
		alsoReads: func(s *survey) []string {
			names, _ := geminiNames(s, s.Root)
			return names
		},
		includes: &includeSyntax{hops: 5, repeats: true, confined: true, resolve: resolveGeminiInclude},
	}
}

func resolveGeminiInclude(_ *walk, from Entry, mention string) string {
	if strings.HasPrefix(mention, "~") {
		return ""
	}
	return beside(from.found, mention)
}

func geminiHome(s *survey) string { return filepath.Join(s.folder("GEMINI_CLI_HOME", ""), ".gemini") }

// geminiNames returns the names that a session in dir looks for, and whether the project chose them.
func geminiNames(s *survey, dir string) (names []string, fromProject bool) {
	for _, folder := range []string{geminiHome(s), filepath.Join(dir, ".gemini")} {
		chosen := texts(s.json(filepath.Join(folder, "settings.json")).Get("context", "fileName"))
		if chosen != nil {
			names, fromProject = chosen[:min(len(chosen), maxGeminiNames)], folder != geminiHome(s)
		}
	}
	return append(names, "GEMINI.md"), fromProject
}

// geminiCandidates returns a candidate for each name in each folder. "" stands for the user's own folder.
func geminiCandidates(w *walk, dirs ...string) (candidates []candidate) {
	names, fromProject := geminiNames(w.survey, w.dir)
	for _, dir := range dirs {
		for _, name := range names {
			c := w.fileIn(dir, name)
			if dir == "" {
				c = userFile(filepath.Join(geminiHome(w.survey), name))
			}
			if fromProject && name != "GEMINI.md" {
				c.origin = byProject
			}
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func startGemini(w *walk) {
	home, markers := geminiHome(w.survey), []string{".git"}
	for _, folder := range []string{home, filepath.Join(w.dir, ".gemini")} {
		settings := w.json(filepath.Join(folder, "settings.json"))
		if chosen := settings.Get("context", "memoryBoundaryMarkers"); chosen != nil {
			markers = texts(chosen)
		}
	}
	markers = markers[:min(len(markers), maxGeminiNames)]
	found := geminiCandidates(w, host.Upward(w.dir, cmp.Or(w.nearest(w.dir, markers...), w.dir))...)
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(a.path, b.path) })
	for _, c := range geminiCandidates(w, "") {
		w.add(c)
	}
	if dir := geminiNotes(w.survey, w.dir); dir != "" {
		w.addNotes(dir, nil)
	}
	addGeminiExtensions(w, filepath.Join(home, "extensions"))
	for _, c := range found {
		w.add(c)
	}
}

func addGeminiExtensions(w *walk, folder string) {
	if !w.look(folder).isDir() {
		return
	}
	for _, manifest := range w.glob(folder, "*/gemini-extension.json", w.show(folder)) {
		names := texts(w.json(manifest).Get("contextFileName"))
		if names == nil {
			names = []string{"GEMINI.md"}
		}
		for _, name := range names {
			w.add(candidate{path: beside(manifest, name), reason: "an extension's file", origin: byUser})
		}
	}
}

// geminiNotes returns the folder of the notes for a working directory, or "".
func geminiNotes(s *survey, dir string) string {
	slug := s.json(filepath.Join(geminiHome(s), "projects.json")).Get("projects", dir).Str()
	if slug == "" {
		return ""
	}
	return filepath.Join(geminiHome(s), "tmp", slug, "memory")
}

func touchGemini(w *walk, t target) {
	for _, c := range geminiCandidates(w, below(w.dir, t.dir)...) {
		w.add(c)
	}
}
