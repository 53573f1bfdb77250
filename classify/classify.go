// Package classify turns a document into typed memories.
package classify

import (
	"strings"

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

// Memories returns a document's memories in order. Those of a section depend on that section alone.
func Memories(doc *document.Document) (memories []Memory) {
	for _, section := range doc.Sections {
		end := section.Blocks[len(section.Blocks)-1].End
		memories = append(memories, Memory{
			Type: Pattern, Reason: "no cue", Title: strings.Join(section.Headings, " > "),
			Content: strings.Join(doc.Lines[section.Start-1:end], "\n"), Start: section.Start, End: end, Headings: section.Headings,
		})
	}
	return memories
}
