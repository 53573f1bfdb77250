package main

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/lore/lore/internal/base/fix"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/base/textdiff"
	"github.com/lore/lore/internal/guidance/check"
)

// fixProject plans the fixes of a project's open findings. With --apply it writes them, and checks the project again.
func (o *checkOptions) fixProject(ctx context.Context, a *app, c *checked) (err error) {
	open := func(r report.Report) report.Report {
		// The baseline knows a finding by the id that it has in the whole report.
		accepted := map[string]bool{}
		for i, f := range c.named(r).Findings {
			accepted[r.Findings[i].ID] = o.report.accepted.Has(f)
		}
		r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return accepted[f.ID] })
		return r
	}
	if c.plan, err = check.PlanFixes(ctx, c.ws, c.options, c.result, open); err != nil || !o.apply {
		return err
	}
	c.plan.Apply()
	if c.ws, err = o.project.open(a, c.ws.Dir); err != nil {
		return err
	}
	c.result, err = check.Run(ctx, c.ws, c.options)
	return err
}

// printFixes prints the diffs, where the format is text, and says what became of them. It reports whether every file
// could be edited.
func (o *checkOptions) printFixes(a *app, projects []*checked) (whole bool) {
	out, files, whole := a.stderr, 0, true
	if o.report.format == "text" {
		out = a.stdout
	}
	for _, c := range projects {
		files += len(c.plan.Names())
		for _, name := range c.plan.Names() {
			if out == a.stdout {
				out.Printf("\n")
				textdiff.Print(out, "", c.plan.Diff(name, path.Join(c.name, name), check.Printable))
			}
		}
		whole = warnOfRefused(a, c.name, c.plan) && whole
	}
	switch {
	case files == 0:
		out.Printf("\nNothing can be fixed with certainty.\n")
	case o.apply:
		out.Printf("\nFixed %s.\n", term.Count(files, "file"))
	default:
		out.Printf("\nDry run: %s to fix. Add --apply to do so.\n", term.Count(files, "file"))
	}
	return whole
}

func warnOfRefused(a *app, project string, plan *fix.Plan) (none bool) {
	for _, name := range slices.Sorted(maps.Keys(plan.Refused)) {
		a.warnf("%s was left as it is: %v", path.Join(project, name), plan.Refused[name])
	}
	return len(plan.Refused) == 0
}
