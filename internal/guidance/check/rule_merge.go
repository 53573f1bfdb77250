package check

import (
	"slices"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
)

// checkMergeMarkers leaves out a code block, which may show a conflict on purpose.
func checkMergeMarkers(p *pass) {
	for file, doc := range p.prose() {
		last := len(doc.Lines) - 1
		for last >= 0 && !strings.HasPrefix(doc.Lines[last], ">>>>>>> ") {
			last--
		}
		for i, line := range doc.Lines[:max(last, 0)] {
			if !strings.HasPrefix(line, "<<<<<<< ") {
				continue
			}
			if block := blockAt(doc, i+1); (block == nil || block.Kind != document.Code) &&
				slices.Contains(doc.Lines[i:last], "=======") {
				p.add(file, "merge", report.Finding{
					Severity: report.Error, Place: report.Place{Line: i + 1},
					Message: "A merge was left unresolved here, so agents read both sides.",
					Remedy:  "Keep one side, and remove the markers.",
				})
			}
		}
	}
}
