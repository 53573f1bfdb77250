package check

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
)

// checkNoteIndex compares each MEMORY.md with the notes beside it. An agent finds a note only through that index.
func checkNoteIndex(p *pass) {
	for index, doc := range p.prose() {
		if index.Kind != discover.Note || path.Base(index.Name) != "MEMORY.md" || index.Activation != discover.Always {
			continue
		}
		dir, text := filepath.Dir(index.Path), strings.Join(doc.Lines, "\n")
		for _, link := range linksOf(doc) {
			if strings.HasSuffix(link.Text, ".md") && filepath.IsLocal(link.Text) &&
				!host.Exists(filepath.Join(dir, link.Text)) {
				p.add(index, link.Text, report.Finding{
					Severity: report.Warning, Place: placeOf(index, link.Range.Start.Line, link.Text),
					Message: "The note `" + link.Text + "` does not exist.", Remedy: correctIt,
				})
			}
		}
		for _, note := range p.guidance.Files {
			if note.Kind == discover.Note && note != index && filepath.Dir(note.Path) == dir &&
				!strings.Contains(text, path.Base(note.Name)) {
				p.add(note, "unlisted", report.Finding{
					Severity: report.Warning,
					Message:  "No line of MEMORY.md leads to this note, so the agent does not know of it.",
					Remedy:   "Add a line for it, or delete it.",
				})
			}
		}
	}
}

func linksOf(doc *document.Document) (links []document.Span) {
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			for i := range block.Statements {
				for _, span := range block.Spans(i) {
					if span.Kind == document.Link && !strings.Contains(span.Text, "://") {
						links = append(links, span)
					}
				}
			}
		}
	}
	return links
}
