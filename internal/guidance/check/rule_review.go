package check

import (
	"slices"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/evidence"
	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/workspace"
)

// The two rules of this file show the sure findings of "lore review" from its record. They need no model.

const fromReview = "review"

// reviewed is the review record, and where its quotes are looked for.
type reviewed struct {
	record.Record
	record.Project
}

// recorded returns the sure findings of one kind that still stand in the chosen agents' files.
func (p *pass) recorded(kind string) (findings []record.Finding) {
	if p.review == nil {
		r, err := record.Read(p.Workspace)
		if err != nil {
			p.notices = append(p.notices,
				workspace.Notice{Kind: workspace.Unreadable, Message: err.Error(), Incomplete: true})
		}
		p.review = &reviewed{r, record.NewProject(p.guidance.Files, evidence.Open(p.ctx, p.Workspace))}
	}
	for _, f := range p.review.Findings {
		loaded := p.review.Guides[f.A.Path] != nil && (f.Kind == record.Fact || p.review.Guides[f.B.Path] != nil)
		if f.Kind != kind || !f.Sure || !loaded {
			continue
		}
		if f, stands := p.review.Stands(p.ctx, f); stands {
			findings = append(findings, f)
		}
	}
	return findings
}

func checkReviewedConflicts(p *pass) {
	type lines struct {
		pathA, pathB string
		a, b         int
	}
	known, rank := map[lines]bool{}, 0 // What the offline rules have found.
	for _, d := range p.drafts {
		if rank = max(rank, d.rank+1); d.Pair != nil {
			known[lines{d.Pair.A.Path, d.Pair.B.Path, d.Pair.A.Line, d.Pair.B.Line}] = true
		}
	}
	for _, f := range p.recorded(record.Conflict) {
		if known[lines{f.A.Path, f.B.Path, f.A.Line, f.B.Line}] ||
			known[lines{f.B.Path, f.A.Path, f.B.Line, f.A.Line}] {
			continue
		}
		a, b := p.review.Guides[f.A.Path], p.review.Guides[f.B.Path]
		pair := &report.Pair{
			A: quoted(f.A), B: quoted(*f.B), Reason: f.Why, AppliesTo: applies.Common(a.AppliesTo, b.AppliesTo),
			BetweenAgents: !slices.ContainsFunc(a.Agents,
				func(agent string) bool { return slices.Contains(b.Agents, agent) }),
		}
		id := p.ids.Next(p.rule.Name, f.A.Path, f.A.Quote, f.B.Path, f.B.Quote)
		p.addPair(a, b, draft{
			Finding: report.Finding{ID: id, Severity: report.Warning, Source: fromReview, Pair: pair},
			rank:    rank,
		})
	}
}

func checkReviewedFacts(p *pass) {
	known := map[report.Place]bool{} // The lines that the rule "stale" has reported.
	for _, d := range p.drafts {
		known[report.Place{Path: d.Path, Line: d.Line}] = known[report.Place{Path: d.Path, Line: d.Line}] ||
			d.Rule == "stale"
	}
	for _, f := range p.recorded(record.Fact) {
		at := report.Place{Path: f.A.Path, Line: f.A.Line}
		if known[at] {
			continue
		}
		finding := report.Finding{
			Severity: report.Warning, Source: fromReview, Message: f.Why, Place: at, Remedy: correctIt,
		}
		if f.B != nil {
			finding.Related = new(quoted(*f.B))
		}
		p.add(p.review.Guides[f.A.Path], f.A.Quote, finding)
	}
}

func quoted(q record.Quote) report.Place {
	return report.Place{Path: q.Path, Line: q.Line, Text: q.Quote}
}
