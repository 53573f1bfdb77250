package check

import (
	"slices"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/workspace"
)

// A comparison is the conflict engine's result for one batch. The four rules for conflicts share it.
type comparison struct {
	workspace.Batch
	files map[string]*discover.File // By name; nil until the engine has run.
	found conflicts.Result
	first int // The rank of its first conflict.
}

// checkConflicts reports the conflicts whose kind is the running rule.
func checkConflicts(p *pass) {
	c := p.batch
	if c.files == nil {
		c.compare(p)
	}
	for i, conflict := range slices.Concat(c.found.Conflicts, c.found.Overrides) {
		if string(conflict.Kind) != p.rule.Name {
			continue
		}
		pair := &report.Pair{
			A: place(conflict.A), B: place(conflict.B),
			Reason: conflict.Reason, AppliesTo: conflict.AppliesTo, BetweenAgents: conflict.BetweenAgents,
		}
		p.addPair(c.files[conflict.A.Path], c.files[conflict.B.Path], draft{
			Finding:  report.Finding{ID: conflict.ID, Severity: report.Severity(conflict.Severity), Pair: pair},
			override: i >= len(c.found.Conflicts),
			rank:     c.first + i,
		})
	}
}

func (c *comparison) compare(p *pass) {
	c.files = map[string]*discover.File{}
	files := p.options.compared(slices.Concat(c.Above, c.Files))
	for _, file := range files {
		c.files[file.Name] = file
	}
	c.found = conflicts.Find(sourcesOf(files), conflicts.Options{Families: p.Settings.Families})

	// What lies wholly above this batch was found in an earlier one.
	above := map[string]bool{}
	for _, file := range c.Above {
		above[file.Name] = true
	}
	known := func(conflict conflicts.Conflict) bool { return above[conflict.A.Path] && above[conflict.B.Path] }
	c.found.Conflicts = slices.DeleteFunc(c.found.Conflicts, known)
	c.found.Overrides = slices.DeleteFunc(c.found.Overrides, known)

	for _, earlier := range p.drafts {
		c.first = max(c.first, earlier.rank+1)
	}
}

// compared returns the files that the conflict check reads.
func (o Options) compared(files []*discover.File) []*discover.File {
	return slices.DeleteFunc(slices.Clone(files), func(file *discover.File) bool {
		return file.Kind != discover.Guide || o.NoUserFiles && file.IsUsers()
	})
}

func sourcesOf(files []*discover.File) (sources []conflicts.Source) {
	for _, file := range files {
		sources = append(sources, conflicts.Source{
			Path: file.Name, AppliesTo: file.AppliesTo, Order: file.Order, Agents: file.Agents, User: file.IsUsers(),
			Document: parsed(file),
		})
	}
	return sources
}

func place(s conflicts.Side) report.Place {
	return report.Place{Path: s.Path, Line: s.Line, Text: s.Text}
}
