// Package classify turns a document into typed memories.
//
// [Memories] is the entry point. It weighs the cues in each block, its lead-in, its headings and its neighbours, cuts
// a section where the type changes or where it grows too long, and gives each part a title and the context that it
// needs to be read alone. It works offline, and the same text always gives the same memories.
package classify

import (
	"github.com/lore/lore/classify/internal/model"
	"github.com/lore/lore/document"
)

// Type says what kind of knowledge a memory holds.
type Type string

// The types.
const (
	Config    Type = "config"    // How to build, test, run and release; versions, variables and setup.
	Pattern   Type = "pattern"   // What the project is, its structure, and its conventions.
	Discovery Type = "discovery" // Gotchas, known failures, their causes and workarounds.
	Manual    Type = "manual"    // What only steers the agent, and is no fact about the project.
)

// A Memory is a section, or a run of its statements of one type. It reads correctly alone.
type Memory struct {
	Type       Type
	Reason     string // The cues that decided the type.
	Title      string
	Content    string // Markdown. It repeats the heading and lead-ins that lie before Start.
	Start, End int    // Lines, ends included. The memories of a document never share one.
	Headings   []string
}

// Memories returns a document's memories in order. Those of a section depend on that section and its headings alone,
// but for a title, which is longer when another section has the same heading. It may be called from several goroutines
// at once.
func Memories(doc *document.Document) (memories []Memory) {
	src := newSource(doc)
	classifier := model.NewClassifier(model.Trained())
	uses := map[string]int{} // Of each innermost heading.
	for _, section := range doc.Sections {
		if section.Line > 0 {
			uses[section.Headings[len(section.Headings)-1]]++
		}
	}
	for _, section := range doc.Sections {
		needsOuter := section.Line > 0 &&
			(src.isBold(section.Line) || uses[section.Headings[len(section.Headings)-1]] > 1)
		var parts []part
		for _, run := range classifier.Runs(section) {
			parts = append(parts, src.cut(section, run)...)
		}
		heading := src.heading(section)
		for i, title := range titles(section, parts, needsOuter) {
			p := parts[i]
			memories = append(memories, Memory{
				Type:     Type(p.run.Type.String()),
				Reason:   classifier.Reason(p.run),
				Title:    title,
				Content:  src.content(heading, section, p, contextBudget(len(parts))),
				Start:    p.start,
				End:      p.end,
				Headings: section.Headings,
			})
		}
	}
	return memories
}
