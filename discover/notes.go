package discover

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

const noteIndex = "MEMORY.md"

// addNotes adds the index of an agent's notes for this project, and the notes beside it, which load on request.
func (w *walk) addNotes(dir string, l *limit) {
	note := candidate{path: filepath.Join(dir, noteIndex), kind: Note, origin: byUser, personal: true}
	index := note
	index.reason, index.limit = "the index of its auto-memory", l
	w.add(index)
	note.rule = rule{activation: ByModel}
	for _, note.path = range w.filesIn(dir, ruleFormat{suffix: ".md", flat: true}) {
		if note.path != index.path {
			w.add(note)
		}
	}
}

// claudeSlug returns the name of the folder in which Claude Code keeps what concerns a path.
func claudeSlug(path string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, path)
}

// WithNotes returns the folders that still exist for which Claude Code or Gemini CLI keeps notes, sorted.
func (p *Project) WithNotes(ctx context.Context) (dirs []string) {
	s := p.survey(ctx)
	stored := filepath.Join(claudeHome(s.newWalk(claude(), p.Dir)), "projects")
	for _, index := range s.glob(stored, "*/memory/*.md", s.show(stored)) {
		slug := filepath.Base(filepath.Dir(filepath.Dir(index)))
		find := func() []string { return s.foldersWithSlug(filepath.VolumeName(p.Dir)+separator, slug) }
		dirs = append(dirs, once(s, "slug", slug, find)...)
	}
	for _, entry := range s.json(filepath.Join(geminiHome(s), "projects.json")).Get("projects").Members() {
		if s.look(geminiNotes(s, entry.Key)).isDir() && s.look(entry.Key).isDir() {
			dirs = append(dirs, entry.Key)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// foldersWithSlug finds the folders at or below dir that have a slug. A slug cannot be read back, since it has one sign
// for all that is no letter or digit.
func (s *survey) foldersWithSlug(dir, slug string) (found []string) {
	if claudeSlug(dir) == slug {
		return []string{dir}
	}
	entries, _ := s.env.Files.ReadDir(dir)
	for _, entry := range entries {
		if below := filepath.Join(dir, entry.Name()); entry.IsDir() &&
			strings.HasPrefix(slug+"-", claudeSlug(below)+"-") {
			found = append(found, s.foldersWithSlug(below, slug)...)
		}
	}
	return found
}
