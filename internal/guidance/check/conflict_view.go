package check

import (
	"cmp"
	"strings"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

const conflictRemedy = "To settle a conflict, change one statement, say that the exception is meant, or add " +
	"<!-- lore-ignore -->."

const blindSpot = `This check cannot see paraphrase or facts that disagree; "lore review" can.`

// Pairs is the findings that set two statements against each other, as "lore conflicts" and "lore import" show them.
// Its lists are never nil.
type Pairs struct {
	Conflicts []conflicts.Conflict `json:"conflicts"`
	Overrides []conflicts.Conflict `json:"overrides"`
}

// Pairs returns the result's conflicts and overrides.
func (r *Result) Pairs() Pairs { return Pairs{pairsOf(r.Findings), pairsOf(r.Overrides)} }

func pairsOf(findings []report.Finding) []conflicts.Conflict {
	side := func(p report.Place) conflicts.Side { return conflicts.Side{Path: p.Path, Line: p.Line, Text: p.Text} }
	list := []conflicts.Conflict{}
	for _, f := range findings {
		if pair := f.Pair; pair != nil {
			list = append(list, conflicts.Conflict{
				ID: f.ID, Kind: conflicts.Kind(f.Rule), Severity: conflicts.Severity(f.Severity), Reason: pair.Reason,
				AppliesTo: pair.AppliesTo, A: side(pair.A), B: side(pair.B), BetweenAgents: pair.BetweenAgents,
				Source: f.Source,
			})
		}
	}
	return list
}

// Print prints the conflicts and then the overrides for a person, each followed by an empty line.
func (p Pairs) Print(w *term.Writer) {
	for _, g := range groupPairs(p.Conflicts) {
		g.print(w, report.Severity(g.Severity).Styled(), "conflict")
	}
	for _, g := range groupPairs(p.Overrides) {
		g.print(w, term.Green("override"), "difference")
	}
}

// A pairGroup is a conflict, and the further places at which one of its statements clashes in the same way.
type pairGroup struct {
	conflicts.Conflict
	shared conflicts.Side
	also   []conflicts.Side
}

// groupPairs puts each conflict with the statement of the two that has more of them.
func groupPairs(list []conflicts.Conflict) (groups []*pairGroup) {
	type key struct {
		conflicts.Side
		kind     conflicts.Kind
		severity conflicts.Severity
	}
	count, byKey := map[key]int{}, map[key]*pairGroup{}
	for _, c := range list {
		count[key{c.A, c.Kind, c.Severity}]++
		count[key{c.B, c.Kind, c.Severity}]++
	}
	for _, c := range list {
		shared, other := key{c.A, c.Kind, c.Severity}, key{c.B, c.Kind, c.Severity}
		if count[other] > count[shared] {
			shared, other = other, shared
		}
		if g := byKey[shared]; g != nil {
			g.also = append(g.also, other.Side)
			continue
		}
		byKey[shared] = &pairGroup{Conflict: c, shared: shared.Side}
		groups = append(groups, byKey[shared])
	}
	return groups
}

// PrintConflicts prints the text report of "lore conflicts".
func (r *Result) PrintConflicts(w *term.Writer) {
	r.Pairs().Print(w)
	summary := r.Summary() + " Compared " + term.Count(r.Files, "file") + "."
	if n := len(r.Overrides); n > 0 {
		summary += " Listed " + term.Count(n, "override") + "."
	}
	w.Wrap("", summary)
	if len(r.Findings) > 0 {
		w.Wrap("", conflictRemedy)
	} else {
		w.Wrap("", blindSpot)
	}
}

func (g *pairGroup) print(w *term.Writer, label term.Styled, noun string) {
	c := g.Conflict
	w.Printf("%s: %s %s in %s\n", label, cmp.Or(c.Source, string(c.Kind)), noun, report.Inert(where(c.AppliesTo)))
	report.Paragraph(w, "  ", c.Reason)
	first, later := "loads first", "loads later"
	if c.BetweenAgents {
		first, later = "one agent", "another agent"
	} else if c.A.Path == c.B.Path {
		first, later = "comes first", "comes later"
	}
	printSide(w, c.A, first)
	printSide(w, c.B, later)
	if len(g.also) > 0 {
		places := make([]string, len(g.also))
		for i, side := range g.also {
			places[i] = place(side).String()
		}
		report.Paragraph(w, "  ", place(g.shared).String()+" also disagrees with "+strings.Join(places, ", ")+".")
	}
	w.Printf("\n")
}

func printSide(w *term.Writer, s conflicts.Side, note string) {
	w.Printf("  %s %s\n", term.Cyan(report.Inert(place(s).String())), term.Dim("("+note+")"))
	report.Quote(w, s.Text)
}

func where(appliesTo []string) string {
	if list := strings.Join(appliesTo, ", "); list != "." {
		return list
	}
	return "the whole project"
}
