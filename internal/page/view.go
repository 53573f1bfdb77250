package page

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

// This file holds what the templates call: sums and formats of the page's data.

func templateFuncs() template.FuncMap {
	return template.FuncMap{
		"number": term.Thousands, "percent": percent, "spans": spans,
		"count": func(n int, noun string) string {
			return term.Thousands(n) + strings.TrimPrefix(term.Count(n, noun), strconv.Itoa(n))
		},
		"part": func(index int, p *project) part { return part{p, "p" + strconv.Itoa(index+1)} },
	}
}

// A part is a project, with the id of its part of the page.
type part struct {
	*project
	ID string
}

func percent(part, whole int) string {
	return strconv.FormatFloat(100*float64(part)/float64(max(whole, 1)), 'f', 2, 64)
}

type span struct {
	Text string
	Code bool
}

// spans cuts a message at its backticks, if they pair up.
func spans(message string) (list []span) {
	if strings.Count(message, "`")%2 != 0 {
		return []span{{Text: message}}
	}
	for i, text := range strings.Split(message, "`") {
		list = append(list, span{text, i%2 == 1})
	}
	return list
}

// Start returns all that the agent sends before the first prompt.
func (a agent) Start() int { return a.Loaded + a.Offered }

// CutAtStart reports whether a cap cuts the root's chain.
func (a agent) CutAtStart() bool {
	return slices.ContainsFunc(a.Chains[0].Steps, func(s step) bool { return s.Lost > 0 })
}

// ByCost returns the agents, the most costly first.
func (p *project) ByCost() []agent {
	return slices.SortedStableFunc(slices.Values(p.Agents), func(a, b agent) int { return b.Start() - a.Start() })
}

// Costliest returns the agent that sends most at the start.
func (p *project) Costliest() agent { return p.ByCost()[0] }

// Offers reports whether any agent pays for descriptions at the start.
func (p *project) Offers() bool {
	return slices.ContainsFunc(p.Agents, func(a agent) bool { return a.Offered > 0 })
}

// MostAtStart returns the highest cost at the start in any project.
func (p *Page) MostAtStart() (most int) {
	for _, project := range p.Projects {
		most = max(most, project.Costliest().Start())
	}
	return most
}

// CutFiles counts the files that a cap cuts.
func (p *project) CutFiles() int { return p.countGaps(true) }

// UnloadedFiles counts the files that miss an agent for another reason.
func (p *project) UnloadedFiles() int { return p.countGaps(false) }

func (p *project) countGaps(cut bool) int {
	paths := map[string]bool{}
	for _, g := range p.Missing {
		for _, f := range g.Files {
			if (g.Kind == "cut") == cut {
				paths[f.Path] = true
			}
		}
	}
	return len(paths)
}

// A tally is the findings of one rule and severity.
type tally struct {
	Rule, Summary string
	Severity      report.Severity
	Count         int
}

// Tallies returns the errors and then the warnings by rule, the most frequent first.
func (p *project) Tallies() (tallies []tally) {
	for _, f := range p.Findings {
		i := slices.IndexFunc(tallies, func(t tally) bool { return t.Rule == f.Rule && t.Severity == f.Severity })
		if i < 0 {
			i, tallies = len(tallies), append(tallies, tally{f.Rule, f.Summary, f.Severity, 0})
		}
		tallies[i].Count++
	}
	slices.SortStableFunc(tallies, func(a, b tally) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), b.Count-a.Count)
	})
	return tallies
}

// ScriptData returns what the scripts draw, as web/types.d.ts describes it.
func (p *project) ScriptData() map[string]any {
	return map[string]any{"agents": p.Agents, "files": p.Files, "memories": p.Memories}
}

// Unquoted returns the finding's further places that are only named.
func (f finding) Unquoted() []quote {
	return keep(f.Places[1:], func(q quote) bool { return len(q.Lines) == 0 })
}
