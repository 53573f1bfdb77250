package main

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/upgrade"
)

// printUpgradeGroups prints the first finding of each cause in full, and the places of the others.
func printUpgradeGroups(w *term.Writer, groups []upgrade.Group) {
	for _, g := range groups {
		w.Printf("%s: %s %s\n", term.Cyan(report.Inert(g.String())), g.Severity.Styled(), term.Dim("["+g.Rule+"]"))
		report.Paragraph(w, "  ", g.Message)
		if g.Related != nil {
			w.Printf("  See also %s\n", term.Cyan(report.Inert(g.Related.String())))
		}
		report.Paragraph(w, "  ", g.Remedy)
		var others []string
		for _, other := range g.Others {
			others = append(others, strings.TrimSpace(other.String()+" "+other.Subject))
		}
		if len(others) > 0 {
			report.Paragraph(w, "  ",
				fmt.Sprintf("%d more with this cause: %s", len(others), strings.Join(others, ", ")))
		}
		w.Printf("\n")
	}
}

// printOpenFindings lists, a line for each cause, what a conversion leaves to be fixed.
func printOpenFindings(w *term.Writer, result upgrade.Result) {
	if len(result.Findings) == 0 {
		return
	}
	w.Printf("\n")
	w.Wrap("", `Converting fixes none of these. "lore upgrade check" explains them, and its --fix repairs some:`)
	for _, g := range result.Groups(result.Findings) {
		more := ""
		if len(g.Others) > 0 {
			more = fmt.Sprintf(" and %d more", len(g.Others))
		}
		w.Printf("  %s%s: %s %s\n",
			term.Cyan(report.Inert(g.String())), more, g.Severity.Styled(), term.Dim("["+g.Rule+"]"))
		report.Paragraph(w, "    ", term.Truncate(g.Message, w.Width-len("    ")))
	}
}
