package page

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/base/report"
)

// maxQuotes is how many places of one finding are quoted. The others are named.
const maxQuotes = 4

type finding struct {
	ID       string          `json:"id"`
	Rule     string          `json:"rule"`
	Summary  string          `json:"summary"` // Of the rule.
	Severity report.Severity `json:"severity"`
	Message  string          `json:"message"`
	Path     string          `json:"path"`
	Line     int             `json:"line"`
	Remedy   string          `json:"remedy,omitempty"`
	Fix      string          `json:"fix,omitempty"` // What "lore check --fix" would do.
	Source   string          `json:"source,omitempty"`
	// AppliesTo is where both statements of a conflict apply. Its places are in load order.
	AppliesTo []string `json:"applies_to"`
	Places    []quote  `json:"places"`
}

// findings returns those that the page may show.
func (r *reading) findings(all []report.Finding) []finding {
	findings := []finding{}
	for _, f := range r.inOrder(all) {
		places := append([]report.Place{f.Place}, f.Others()...)
		if slices.ContainsFunc(places, func(p report.Place) bool { return !r.showsName(p.Path) }) {
			continue
		}
		shown := finding{
			ID: f.ID, Rule: f.Rule, Summary: r.result.Rules[f.Rule], Severity: f.Severity, Message: r.phrase(f.Message),
			Path: r.path(f.Path), Line: f.Line, Remedy: r.phrase(f.Remedy), Source: f.Source, AppliesTo: []string{},
		}
		if f.Fix != nil {
			shown.Fix = r.phrase(f.Fix.Title)
		}
		if f.Pair != nil && len(places) > 1 {
			shown.Message = r.phrase(f.Pair.Reason)
			for _, where := range f.Pair.AppliesTo {
				shown.AppliesTo = append(shown.AppliesTo, r.path(where))
			}
			if f.Path == f.Pair.B.Path && f.Line == f.Pair.B.Line {
				places[0], places[1] = places[1], places[0]
			}
		}
		for i, place := range places {
			q := quote{Path: r.path(place.Path), Line: place.Line, Lines: []quotedLine{}}
			// A further place at the first line, with no text, stands for its whole file.
			if i < maxQuotes && (i == 0 || f.Related != nil && i == 1 || place.Line > 1 || place.Text != "") {
				q.Lines = r.context(place)
			}
			shown.Places = append(shown.Places, q)
		}
		findings = append(findings, shown)
	}
	return findings
}

// inOrder puts errors first, and within a severity the findings in files that load by themselves.
func (r *reading) inOrder(all []report.Finding) []report.Finding {
	rank := func(f report.Finding) int {
		if file := r.byName[f.Path]; file != nil && !loadsUnasked(file) {
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), rank(a)-rank(b))
	})
}
