package ingest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/classify"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/term"
)

const (
	// maxBareTitle is the width up to which a title may be one that other files have too, such as "Purpose & Scope".
	maxBareTitle = 32
	maxNoteLines = 200 // A longer note is cut as a guide is.
)

func (s *Source) classify(doc *document.Document) {
	appliesTo := orEmpty(s.AppliesTo)
	if s.Governs != "" {
		appliesTo = []string{s.Governs}
	}
	memories := classify.Memories(doc)
	if s.isOneNote(doc) && len(memories) > 0 {
		memories = []classify.Memory{asOneNote(doc, s.Name, memories)}
	} else if len(memories) > 0 && s.Kind != discover.Guide {
		memories[0].Content = described(doc, memories[0].Content)
	}
	owner := s.owner(doc)
	s.Memories = make([]index.Memory, 0, len(memories))
	for _, m := range memories {
		// Titles and headings are parts of the file's text, and would keep all of it alive.
		headings := make([]string, len(m.Headings))
		for i, heading := range m.Headings {
			headings[i] = strings.Clone(heading)
		}
		s.Memories = append(s.Memories, index.Memory{
			Kind: string(s.Kind), Type: string(m.Type), Reason: m.Reason,
			Title: withOwner(m.Title, owner), Content: m.Content,
			Path: s.Name, StartLine: m.Start, EndLine: m.End, Headings: headings,
			Scope: string(s.Scope), AppliesTo: appliesTo, Activation: s.Activation, Order: s.Order, Agents: s.Agents,
		})
	}
}

// isOneNote reports whether the file is an agent's note on one thing, and not an index or a summary of many.
func (s *Source) isOneNote(doc *document.Document) bool {
	return s.Kind == discover.Note && !strings.HasPrefix(strings.ToLower(path.Base(s.Name)), "memory") &&
		len(doc.Lines) <= maxNoteLines
}

// asOneNote joins a note's memories. The longest gives the type.
func asOneNote(doc *document.Document, name string, memories []classify.Memory) classify.Memory {
	note := slices.MaxFunc(memories, func(a, b classify.Memory) int { return len(a.Content) - len(b.Content) })
	note.Start, note.End, note.Headings = memories[0].Start, memories[len(memories)-1].End, memories[0].Headings
	note.Title = cmp.Or(front(doc, "name"), strings.TrimSuffix(path.Base(name), ".md"))
	note.Content = described(doc, strings.Join(doc.Lines[note.Start-1:note.End], "\n"))
	return note
}

// described puts a file's description before some content, so that a search finds it.
func described(doc *document.Document, content string) string {
	return strings.TrimPrefix(front(doc, "description")+"\n\n"+content, "\n\n")
}

func front(doc *document.Document, key string) string {
	return strings.Join(strings.Fields(strings.Join(doc.Front[key], " ")), " ")
}

// owner returns the short name of what a file is about: its folder, its skill or its own. The root's guide has none.
func (s *Source) owner(doc *document.Document) string {
	folder, file := path.Split(s.Name)
	stem, _, _ := strings.Cut(file, ".")
	switch {
	case s.Kind == discover.Note || s.IsUsers() && s.Kind == discover.Guide:
		return ""
	case !slices.Contains([]string{"AGENTS", "CLAUDE", "GEMINI", "SKILL", "README", "index", "copilot-instructions",
		""}, stem):
		return stem
	case s.Kind == discover.Skill:
		return cmp.Or(front(doc, "name"), path.Base(folder))
	case strings.HasPrefix(path.Base(folder), "."):
		return ""
	}
	return path.Base(folder)
}

func withOwner(title, owner string) string {
	letters := strings.NewReplacer("-", "", "_", "", " ", "")
	if term.Width(title) > maxBareTitle ||
		strings.Contains(letters.Replace(strings.ToLower(title)), letters.Replace(strings.ToLower(owner))) {
		return strings.Clone(title)
	}
	return title + " (" + term.Truncate(owner, maxBareTitle) + ")"
}
