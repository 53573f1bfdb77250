package gate

import (
	"strings"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

const remedy = "To settle a conflict, change one statement, say that the exception is meant, or add <!-- lore-ignore -->."

// Report returns the conflicts as findings. Each stands at the statement that loads later, unless that is not the
// project's. Overrides are not findings.
func Report(result conflicts.Result) report.Report {
	r := report.Report{Check: "conflicts", Noun: "conflict", Rules: map[string]string{
		string(conflicts.Polarity): "One statement requires what another forbids.",
		string(conflicts.Choice):   "Two statements pick options that exclude each other.",
		string(conflicts.Value):    "Two statements give one setting two values, or disjoint versions.",
		string(conflicts.Command):  "A command is both forbidden and instructed, or a task has two only ways.",
	}}
	for _, c := range result.Conflicts {
		at, other := place(c.B), place(c.A)
		order := " The first is " + other.String() + " and the second " + at.String() + "; both apply to " + where(c) + "."
		if at.Outside() && !other.Outside() {
			at, other = other, at
		}
		r.Findings = append(r.Findings, report.Finding{
			ID: c.ID, Rule: string(c.Kind), Severity: report.Severity(c.Severity), Message: c.Reason + order,
			Place: at, Related: &other, Remedy: remedy,
		})
	}
	return r
}

func place(s conflicts.Side) report.Place {
	return report.Place{Path: s.Path, Line: s.Line, Text: s.Text}
}

func where(c conflicts.Conflict) string {
	if list := strings.Join(c.AppliesTo, ", "); list != "." {
		return list
	}
	return "the whole project"
}

// Print prints the conflicts and then the overrides for a person, each followed by an empty line.
func Print(w *term.Writer, result conflicts.Result) {
	for _, c := range result.Conflicts {
		printPair(w, report.Severity(c.Severity).Styled(), "conflict", c)
	}
	for _, c := range result.Overrides {
		printPair(w, term.Green("override"), "difference", c)
	}
}

func printPair(w *term.Writer, label term.Styled, noun string, c conflicts.Conflict) {
	w.Printf("%s: %s %s in %s\n", label, c.Kind, noun, report.Inert(where(c)))
	report.Paragraph(w, "  ", c.Reason)
	first, later := "loads first", "loads later"
	if c.BetweenAgents {
		first, later = "one agent", "another agent"
	} else if c.A.Path == c.B.Path {
		first, later = "comes first", "comes later"
	}
	printSide(w, c.A, first)
	printSide(w, c.B, later)
	w.Printf("\n")
}

func printSide(w *term.Writer, s conflicts.Side, note string) {
	w.Printf("  %s %s\n", term.Cyan(report.Inert(place(s).String())), term.Dim("("+note+")"))
	report.Quote(w, s.Text)
}

// Summary prints the closing lines of a text report. r is the report of c's conflicts.
func (c *Check) Summary(w *term.Writer, r report.Report) {
	summary := r.Summary() + " Compared " + term.Count(c.Files, "file") + "."
	if n := len(c.Overrides); n > 0 {
		summary += " Listed " + term.Count(n, "override") + "."
	}
	w.Wrap("", summary)
	if len(c.Conflicts) > 0 {
		w.Wrap("", remedy)
	}
}
