package check

import (
	"slices"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/report"
)

// checkSecret also reads the files that no chosen agent loads, since they are in the repository all the same.
func checkSecret(p *pass) {
	done := map[string]bool{} // Another agent's guide may also be a doc.
	for _, file := range slices.Concat(p.guidance.Files, p.guidance.Unseen) {
		doc := parsed(file)
		if doc == nil || done[file.Name] {
			continue
		}
		done[file.Name] = true
		for _, w := range doc.Warnings {
			if w.Kind != document.Secret {
				continue
			}
			f := report.Finding{
				Severity: report.Error,
				Message:  "This line holds a secret (" + w.What + "), which agents send to their model.",
				Place:    report.Place{Line: w.Line},
				Remedy:   "Revoke it, and name an environment variable here in its place.",
			}
			if !w.Sure {
				f.Severity = report.Warning
				f.Message = "This line may hold a secret (" + w.What + "), which agents send to their model."
				f.Remedy = "If it works anywhere but on a developer's machine, revoke it. " +
					"If not, add <!-- lore-ignore --> to the line."
			}
			p.add(file, doc.Lines[w.Line-1], f)
		}
	}
}
