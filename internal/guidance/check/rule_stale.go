package check

import (
	"path"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/stale"
)

func checkStale(p *pass) {
	tree, history := stale.Load(p.ctx, p.Env, p.Root, p.FS())
	for _, file := range p.guidance.Files {
		doc := parsed(file)
		if doc == nil || file.Scope != discover.InProject || p.ctx.Err() != nil {
			continue
		}
		governs := "."
		if len(file.AppliesTo) > 0 {
			governs = applies.Base(file.AppliesTo[0])
		}
		outlived := func(line, path string) bool { return history.Outlived(file.Name, line, path) }
		for _, ref := range tree.Check(doc, path.Dir(file.Name), governs, outlived) {
			f := report.Finding{Severity: report.Warning, Message: ref.Problem, Place: report.Place{Line: ref.Line}, Remedy: correctIt}
			if ref.Certain {
				f.Severity = report.Error
			}
			if ref.Instead != "" {
				f.Message += " Did you mean `" + ref.Instead + "`?"
			}
			p.add(file, ref.Name, f)
		}
	}
}
