package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/dsh"
)

// printSessions prints sessions under their workspaces, but not those with a hidden action.
func printSessions(a *app, results []dsh.Result, hidden ...dsh.Action) {
	var workspaces []string
	var idWidth int
	groups := map[string][]dsh.Result{}
	for _, r := range results {
		if slices.Contains(hidden, r.Action) {
			continue
		}
		if groups[r.Workspace] == nil {
			workspaces = append(workspaces, r.Workspace)
		}
		groups[r.Workspace] = append(groups[r.Workspace], r)
		idWidth = max(idWidth, term.Width(r.ID))
	}
	for _, workspace := range workspaces {
		a.stdout.Printf("%s\n", term.Cyan(cmp.Or(a.env.Tilde(workspace), "(no workspace)")))
		for _, r := range groups[workspace] {
			printSession(a.stdout, r, idWidth)
		}
		a.stdout.Printf("\n")
	}
}

func printSession(w *term.Writer, r dsh.Result, idWidth int) {
	const actionWidth, sizeWidth = 9, 10
	style := term.Dim
	switch r.Action {
	case dsh.Import, dsh.Append:
		style = term.Green
	case dsh.Diverged, dsh.Busy:
		style = term.Yellow
	case dsh.Failed:
		style = term.Red
	}
	var size string
	if r.Turns > 0 {
		size = term.Count(r.Turns, "turn")
	} else if r.Events > 0 {
		size = "new title"
	}
	titleWidth := max(w.Width-actionWidth-sizeWidth-idWidth-5, 12)
	w.Printf("  %s %s %s %s\n", style(term.Pad(string(r.Action), actionWidth)),
		term.Pad(term.Truncate(r.Title, titleWidth), titleWidth), term.Pad(size, sizeWidth), term.Dim(r.ID))
	if r.Reason != "" {
		w.Wrap(strings.Repeat(" ", actionWidth+3), r.Reason)
	}
}

func printSessionTotals(a *app, report *dsh.Report) {
	words := map[dsh.Action]string{dsh.Import: "to import", dsh.Append: "to append to"}
	if report.Applied {
		words = map[dsh.Action]string{dsh.Import: "imported", dsh.Append: "appended to"}
	}
	var actions []string
	for _, action := range dsh.Actions() {
		if n := report.Actions[action]; n > 0 {
			actions = append(actions, fmt.Sprint(n, " ", cmp.Or(words[action], string(action))))
		}
	}
	line := fmt.Sprintf("%d of %s", len(report.Sessions), term.Count(report.Found, "session"))
	if len(actions) > 0 {
		line += ": " + strings.Join(actions, ", ")
	}
	if report.Events > 0 {
		line += fmt.Sprintf(" (%s, %s)", term.Count(report.Turns, "turn"), term.Count(report.Events, "event"))
	}
	a.stdout.Wrap("", line+".")
	printKinds(a.stdout, "Rows left out: ", report.Rows)
	printKinds(a.stdout, "Parts left out: ", report.Parts)
	if report.Truncated > 0 {
		a.stdout.Printf("Truncated: %s.\n", term.Count(report.Truncated, "block"))
	}
}

func printKinds(w *term.Writer, label string, counts map[string]int) {
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		kinds = append(kinds, fmt.Sprintf("%s=%d", kind, counts[kind]))
	}
	if len(kinds) > 0 {
		w.Wrap(label, strings.Join(kinds, ", "))
	}
}

// warnAboutSessions prints a report's warnings, once for all the sessions that share one.
func warnAboutSessions(a *app, report *dsh.Report) {
	var warnings []string
	ids := map[string][]string{}
	for _, r := range report.Sessions {
		for _, warning := range r.Warnings {
			if ids[warning] == nil {
				warnings = append(warnings, warning)
			}
			ids[warning] = append(ids[warning], r.ID)
		}
	}
	for _, warning := range warnings {
		who := ids[warning][0]
		if others := len(ids[warning]) - 1; others > 0 {
			who += fmt.Sprintf(" (and %d more)", others)
		}
		a.warnf("%s: %s", who, warning)
	}
	for _, warning := range report.Warnings {
		a.warnf("%s", warning)
	}
}
