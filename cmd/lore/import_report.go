package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/gate"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/mnemo"
)

// importResult is what "lore import" prints, as text or as JSON.
type importResult struct {
	Project   string         `json:"project"`
	To        string         `json:"to"`
	Applied   bool           `json:"applied"`
	MovedFrom string         `json:"moved_from,omitempty"`
	Files     []importedFile `json:"files"`
	Memories  []ingest.Entry `json:"memories"`
	Left      []mnemo.Left   `json:"left"`
	Skipped   []ingest.Skip  `json:"skipped"`
	conflicts.Result

	unread []string
	unseen []*discover.File
	failed bool
}

type importedFile struct {
	Path      string         `json:"path"`
	Scope     discover.Scope `json:"scope"`
	AppliesTo []string       `json:"applies_to"`
	Bytes     int64          `json:"bytes"`
	Tokens    int            `json:"tokens"`
}

func newImportResult(reading *ingest.Reading, to string, apply bool) *importResult {
	r := &importResult{
		Project: reading.Project.Root, To: to, Applied: apply, Files: []importedFile{}, Left: []mnemo.Left{},
		Skipped: reading.Skipped(), Result: reading.Conflicts, unseen: reading.Guidance.Unseen, failed: len(reading.Failures()) > 0,
	}
	for _, s := range reading.Sources {
		if s.Read {
			r.Files = append(r.Files, importedFile{s.Name, s.Scope, append([]string{}, s.AppliesTo...), s.Bytes, discover.Tokens(s.Bytes)})
		}
	}
	return r
}

func (r *importResult) print(a *app) error {
	if a.json {
		return a.stdout.JSON(r)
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
		list.print(a.env.Tilde(entry.Path), actionLabel(entry.Action), *entry.Memory)
	}
	r.printLeftOut(a)
	out.Printf("\n")
	gate.Print(out, r.Result)
	r.printOutcome(out)
	return nil
}

func actionLabel(action ingest.Action) term.Styled {
	label := term.Pad(string(action), len(ingest.Unchanged))
	switch action {
	case ingest.Add:
		return term.Green(label)
	case ingest.Update:
		return term.Yellow(label)
	case ingest.Remove:
		return term.Red(label)
	}
	return term.Dim(label)
}

// count returns the number of memories with an action, of one type or of all.
func (r *importResult) count(action ingest.Action, memoryType string) (n int) {
	for i := range r.Memories {
		if m := &r.Memories[i]; m.Action == action && (memoryType == "" || m.Type == memoryType) {
			n++
		}
	}
	return n
}

func (r *importResult) printCounts(out *term.Writer) {
	out.Printf("\n%s\n", term.Dim("                add     update  unchanged     remove"))
	for _, t := range ingest.Types() {
		out.Printf("  %-9s %7d %10d %10d %10d\n", t,
			r.count(ingest.Add, t), r.count(ingest.Update, t), r.count(ingest.Unchanged, t), r.count(ingest.Remove, t))
	}
}

func (r *importResult) printLeftOut(a *app) {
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
		notes = append(notes, fmt.Sprintf("%s: \"%s\" was %s, and stays so", a.env.Tilde(left.Path), left.Title, left.Reason))
	}
	if len(r.unread) > 0 {
		notes = append(notes, some(r.unread)+": not read in this run, so the stored memories stay")
	}
	if len(r.unseen) > 0 {
		var names []string
		for _, file := range r.unseen {
			names = append(names, file.Name)
		}
		notes = append(notes, some(names)+`: never loaded; "lore files --tree" says why`)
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

func (r *importResult) printOutcome(out *term.Writer) {
	add, update, remove := r.count(ingest.Add, ""), r.count(ingest.Update, ""), r.count(ingest.Remove, "")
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
