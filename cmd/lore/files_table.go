package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

// table prints every file against every agent.
func (v filesView) table(ctx context.Context, target string) error {
	table, err := v.project.Compare(ctx, target)
	if err != nil {
		return err
	}
	v.warnAll(table.Warnings)
	chains, err := v.project.Chains(ctx, "")
	if err != nil {
		return err
	}
	var totals []filetree.Total
	for _, chain := range chains {
		totals = append(totals, filetree.TotalOf(chain))
	}
	if v.json {
		return v.stdout.JSON(tableJSON(table, v.project.Dir, totals))
	}
	if len(table.Rows) == 0 {
		v.stdout.Wrap("", fmt.Sprintf("No agent finds guidance in %s.", v.env.Tilde(v.project.Dir)))
		return nil
	}
	v.stdout.Wrap("", fmt.Sprintf("What each agent loads when it starts in %s:", v.env.Tilde(v.project.Dir)))

	header := make([]string, len(table.Agents))
	for i, agent := range table.Agents {
		header[i] = strings.TrimPrefix(agent, "opencode-")
		for _, row := range table.Rows {
			header[i] = term.Pad(header[i], len(tableCell(row.Uses[i], 0).String()))
		}
	}
	cells := strings.Join(header, " ")
	nameWidth := 0
	for _, row := range table.Rows {
		nameWidth = max(nameWidth, term.Width(v.show(row.Path)))
	}
	nameWidth = max(0, min(nameWidth, v.stdout.Width-len(cells)-1))
	v.stdout.Printf("\n%s %s\n", term.Pad("", nameWidth), term.Bold(strings.TrimSpace(cells)))

	var cuts []string
	for _, row := range table.Rows {
		name := v.show(row.Path)
		if term.Width(name) > nameWidth {
			v.stdout.Printf("%s\n", term.Cyan(name))
			name = ""
		}
		v.stdout.Printf("%s", term.Cyan(term.Pad(name, nameWidth)))
		for i, use := range row.Uses {
			width := len(header[i])
			if i == len(header)-1 {
				width = 0
			}
			v.stdout.Printf(" %s", tableCell(use, width))
			if use.Cut != nil {
				cuts = append(cuts, fmt.Sprintf("%s is %s.", v.show(row.Path), describeCut(use.Cut)))
			}
		}
		v.stdout.Printf("\n")
	}
	v.stdout.Printf("\n")
	for _, cut := range cuts {
		v.stdout.Wrap(term.Yellow("! "), cut)
	}
	touched := "a file that it concerns"
	if target != "" {
		touched = v.show(target)
	}
	v.stdout.Wrap("", "start: when the session begins. touch: once the agent reads "+touched+
		". ask: when you or the model ask for it. never: not from this directory. v1 is OpenCode 1.")
	v.printTotals(totals)
	return nil
}

func (v filesView) printTotals(totals []filetree.Total) {
	v.stdout.Printf("\n%s\n", term.Bold("Tokens at the start     files   offered     total"))
	for _, t := range totals {
		v.stdout.Printf("%-19s %9s %9s %9s\n", discover.Title(t.Agent),
			term.Thousands(t.Loaded), term.Thousands(t.Offered), term.Thousands(t.Loaded+t.Offered))
	}
}

func tableCell(use discover.Use, width int) term.Styled {
	switch {
	case use.Cut != nil && use.Cut.Line == 0:
		return term.Yellow(term.Pad("cut", width))
	case use.Cut != nil:
		return term.Yellow(term.Pad(fmt.Sprintf("cut %d", use.Cut.Line), width))
	case use.Loaded == discover.AtStart:
		return term.Green(term.Pad("start", width))
	case use.Loaded == discover.ForTarget:
		return term.Cyan(term.Pad("touch", width))
	case use.Loaded == discover.OnRequest:
		return term.Cyan(term.Pad("ask", width))
	}
	return term.Dim(term.Pad("never", width))
}

func tableJSON(table *discover.Comparison, dir string, totals []filetree.Total) any {
	type use struct {
		Loaded    discover.When `json:"loaded"`
		CutAtLine int           `json:"cut_at_line,omitempty"`
	}
	type row struct {
		listedFile
		Agents map[string]use `json:"agents"`
	}
	files, misses := []row{}, []unloadedFile{}
	for _, r := range table.Rows {
		file := row{listFile(r.File, filetree.LoadedByAny(r)), map[string]use{}}
		for i, u := range r.Uses {
			cell := use{Loaded: u.Loaded}
			if u.Cut != nil {
				cell.CutAtLine = u.Cut.Line
			}
			file.Agents[table.Agents[i]] = cell
		}
		switch {
		case file.Loaded != discover.Never:
			files = append(files, file)
		case len(r.Agents) == 0:
			misses = append(misses, unloadedFile{file.Path, r.Reason})
		default:
			misses = append(misses, unloadedFile{file.Path, "no agent loads it from this directory"})
		}
	}
	return struct {
		Agent     string           `json:"agent"`
		Dir       string           `json:"dir"`
		Files     []row            `json:"files"`
		NotLoaded []unloadedFile   `json:"not_loaded"`
		Totals    []filetree.Total `json:"totals"`
	}{discover.All, filepath.ToSlash(dir), files, misses, totals}
}
