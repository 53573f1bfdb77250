package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

// This file arranges a diff for people, the same in text and in Markdown.

// A part is a titled list.
type part struct {
	title string
	items []item
}

// An item is a label, such as "removed", a place, and what there is to say.
type item struct {
	label, place, text string
	was                string // For a statement that has changed.
}

func (d *Diff) outline() []part {
	bans := 0
	for bans < len(d.Statements) && d.Statements[bans].Ban != "" {
		bans++
	}
	var behind []item
	for _, twin := range d.LeftBehind {
		behind = append(behind,
			item{label: "unchanged", place: twin.Path, text: "It is a twin of " + twin.Of + ", which has changed."})
	}
	return slices.DeleteFunc([]part{
		{"Bans lifted or reversed", statementItems(d.Statements[:bans])},
		{"What loads", d.loadItems()},
		{"Tokens at the start", d.costItems()},
		{"Twins left behind", behind},
		{"New findings", findingItems(d.Findings)},
		{"Resolved findings", findingItems(d.Resolved)},
		{"Statements", statementItems(d.Statements[bans:])},
	}, func(p part) bool { return len(p.items) == 0 })
}

// statementItems makes one item of statements that move together.
func statementItems(statements []Statement) (items []item) {
	for len(statements) > 0 {
		s, n := statements[0], 1
		it := item{label: s.Change, place: fmt.Sprint(s.Path, ":", s.Line), text: s.Text, was: s.Was}
		if s.Ban != "" {
			it.label = s.Ban
		}
		if s.Change == moved {
			for n < len(statements) && statements[n].Change == moved && statements[n].Path == s.Path &&
				statements[n].From.Path == s.From.Path {
				n++
			}
			if it.place += ", from " + s.From.String(); n > 1 {
				it.text += " (and " + term.Count(n-1, "more statement") + ")"
			}
		}
		items, statements = append(items, it), statements[n:]
	}
	return items
}

// byAgents joins the items that are the same for several agents. Each has the agent for its text.
func byAgents(items []item) (joined []item) {
	places := map[[2]string]int{}
	for _, it := range items {
		key := [2]string{it.label, it.place}
		if at, seen := places[key]; seen {
			joined[at].text += ", " + it.text
		} else {
			places[key], joined = len(joined), append(joined, it)
		}
	}
	return joined
}

func (d *Diff) loadItems() (items []item) {
	for _, load := range d.Loads {
		items = append(items, item{label: load.Change, place: load.Path, text: discover.Title(load.Agent)})
	}
	return byAgents(items)
}

// costItems leaves out a chain that only passes on the change of one above it.
func (d *Diff) costItems() (items []item) {
	for _, c := range d.Tokens {
		if c.inherited {
			continue
		}
		it := item{label: fmt.Sprintf("%+d", c.After-c.Before), text: discover.Title(c.Agent)}
		if it.place = fmt.Sprintf("%s/: %d to %d", c.Dir, c.Before, c.After); c.Before > 0 {
			it.place += fmt.Sprintf(" (%+d%%)", 100*(c.After-c.Before)/c.Before)
		}
		if c.Cap != nil {
			it.text += fmt.Sprintf(" (%d%% of its cap)", 100*c.Cap.Used/c.Cap.Most)
		}
		items = append(items, it)
	}
	return byAgents(items)
}

func findingItems(findings []report.Finding) (items []item) {
	for _, f := range findings {
		items = append(items, item{label: string(f.Severity), place: f.String() + " [" + f.Rule + "]", text: f.Message})
	}
	return items
}

// A run is some words of a changed statement: '-' if they went, '+' if they came, and ' ' if they stay.
type run struct {
	sign byte
	text string
}

// runs returns an item's text, with the words that differ from those of its older version.
func (it item) runs() []run {
	if it.was == "" {
		return []run{{' ', it.text}}
	}
	old, now := strings.Fields(it.was), strings.Fields(it.text)
	var runs []run
	add := func(sign byte, words []string) {
		if len(words) > 0 {
			runs = append(runs, run{sign, strings.Join(words, " ")})
		}
	}
	done := 0
	for _, diff := range lcs.DiffLines(old, now) {
		add(' ', old[done:diff.Start])
		add('-', old[diff.Start:diff.End])
		add('+', now[diff.ReplStart:diff.ReplEnd])
		done = diff.End
	}
	add(' ', old[done:])
	return runs
}
