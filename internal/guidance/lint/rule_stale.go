package lint

import (
	"path"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/stale"
)

func checkStale(l *linter) {
	root := l.project.Root
	ignores := newIgnores(root)
	tree := stale.NewTree(root, ignores.files(l.ctx), ignores.cover, stale.History{
		Files: func() []string { return repository.FormerFiles(l.ctx, l.env, root) },
		Lines: func(file string) []string { return repository.FormerLines(l.ctx, l.env, root, file) },
	})
	olderThanRemoval := repository.Outlived(l.ctx, l.env, l.project.Root)
	for _, file := range l.guidance.Files {
		doc := parsed(file)
		if doc == nil || file.Scope != discover.InProject || l.ctx.Err() != nil {
			continue
		}
		governs := "."
		if len(file.AppliesTo) > 0 {
			governs = applies.Base(file.AppliesTo[0])
		}
		outlived := func(line, path string) bool { return olderThanRemoval(file.Name, line, path) }
		for _, ref := range tree.Check(doc, path.Dir(file.Name), governs, outlived) {
			f := report.Finding{Severity: report.Warning, Message: ref.Problem, Place: report.Place{Line: ref.Line}, Remedy: "Correct it, or remove it."}
			if ref.Certain {
				f.Severity = report.Error
			}
			if ref.Instead != "" {
				f.Message += " Did you mean `" + ref.Instead + "`?"
			}
			l.add(file, ref.Name, f)
		}
	}
}
