package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/memory/importer"
	"github.com/lore/lore/internal/memory/ingest"
)

// importReport prints the result of "lore import", as text or as JSON.
type importReport struct{ *importer.Result }

func (r importReport) print(a *app) error {
	if a.json {
		return a.stdout.JSON(r.Result)
	}
	out := a.stdout
	out.Printf("%s: %s\n", term.Bold(a.env.Tilde(r.Project)), term.Count(len(r.Files), "guidance file"))
	if r.MovedFrom != "" {
		out.Wrap("", "It was moved from "+a.env.Tilde(r.MovedFrom)+", and takes over those memories.")
	}
	if len(r.Memories) > 0 {
		r.printCounts(out)
	}
	list := memoryList{out: out}
	for _, entry := range r.Memories {
		if entry.Action != ingest.Unchanged {
			list.print(a.env.Tilde(entry.Path), actionLabel(entry.Action), *entry.Memory)
		}
	}
	r.printLeftOut(a)
	out.Printf("\n")
	r.Print(out)
	r.printOutcome(out)
	for _, other := range r.Projects {
		out.Printf("\nNotes on %s:\n", term.Bold(a.env.Tilde(other.Project)))
		other.Conflicts = nil
		importReport{other}.printOutcome(out)
	}
	return nil
}

func actionLabel(action ingest.Action) term.Styled {
	label := term.Pad(string(action), len(ingest.Remove))
	switch action {
	case ingest.Add:
		return term.Green(label)
	case ingest.Update:
		return term.Yellow(label)
	}
	return term.Red(label)
}

func (r importReport) printCounts(out *term.Writer) {
	out.Printf("\n%s\n", term.Dim("                add     update  unchanged     remove"))
	for _, t := range ingest.Types() {
		out.Printf("  %-9s %7d %10d %10d %10d\n", t,
			r.Count(ingest.Add, t), r.Count(ingest.Update, t), r.Count(ingest.Unchanged, t), r.Count(ingest.Remove, t))
	}
}

func (r importReport) printLeftOut(a *app) {
	var notes, reasons []string
	lines := 0
	for _, skip := range r.Skipped {
		if skip.StartLine == 0 {
			notes = append(notes, a.env.Tilde(skip.Path)+": "+skip.Reason)
		} else if lines += skip.EndLine - skip.StartLine + 1; !slices.Contains(reasons, skip.Reason) {
			reasons = append(reasons, skip.Reason)
		}
	}
	for _, left := range r.Left {
		notes = append(notes,
			fmt.Sprintf("%s: \"%s\" was %s, and stays so", a.env.Tilde(left.Path), left.Title, left.Reason))
	}
	if len(r.Unread) > 0 {
		notes = append(notes, some(r.Unread)+": not read in this run, so the stored memories stay")
	}
	if len(r.Unseen) > 0 {
		notes = append(notes, some(r.Unseen)+`: never loaded; "lore files --tree" says why`)
	}
	if lines > 0 {
		notes = append(notes, term.Count(lines, "line")+" without guidance: "+strings.Join(reasons, ", "))
	}
	if len(notes) > 0 {
		a.stdout.Printf("\n%s\n", term.Bold("Left out"))
	}
	for _, note := range notes {
		a.stdout.Wrap("  - ", note)
	}
}

func (r importReport) printOutcome(out *term.Writer) {
	add, update, remove := r.Count(ingest.Add, ""), r.Count(ingest.Update, ""), r.Count(ingest.Remove, "")
	if n := len(r.Conflicts); n > 0 {
		out.Printf("%s. An import keeps both sides, for you to settle.\n", term.Count(n, "conflict"))
	}
	switch stored := map[string]string{"store": "Stored", "mnemo": "Sent to mnemo"}[r.To]; {
	case len(r.Memories) == 0:
		out.Printf("There is nothing to import.\n")
	case add+update+remove == 0 && r.MovedFrom == "":
		out.Printf("No memory has changed.\n")
	case r.Applied:
		out.Printf("%s: %d added, %d updated, %d removed.\n", stored, add, update, remove)
	default:
		out.Printf("Dry run: %d to add, %d to update, %d to remove. Add --apply to do so.\n", add, update, remove)
	}
}
