package recall

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/memory/ingest"
)

// maxChecked is how many of a project's files, beside those with hits, a search compares with the store. Looking at
// thousands would take longer than the search.
const maxChecked = 100

// A Request is a search.
type Request struct {
	Filter
	Text   string
	Limit  int
	Repair bool // See [index.Query].
}

// An Answer is what a search found.
type Answer struct {
	Hits []index.Hit `json:"hits"`
	// Weak says that no hit holds much of the query, so the guidance probably has no answer.
	Weak bool `json:"weak"`
	// Imported is false when the project's files were read directly, since the store has nothing of it for this agent.
	Imported bool `json:"imported"`
	// Changed lists the source files that were edited or deleted since the import.
	Changed  []string `json:"changed"`
	Warnings []string `json:"-"`
}

// Search searches the store, or the files of a project that was never imported.
func (v View) Search(ctx context.Context, r Request) (Answer, error) {
	root := v.Project.Root
	answer := Answer{Changed: []string{}}
	projects, err := v.Store.Projects(ctx)
	if err != nil {
		return answer, err
	}
	if answer.Imported, err = v.Imported(ctx, r.Agent); err != nil {
		return answer, err
	}

	q := v.query(r)
	if !answer.Imported {
		memories, warnings, err := v.current(ctx)
		if err != nil {
			return answer, err
		}
		current := index.Project{Root: root}
		for _, m := range memories {
			current.Memories = append(current.Memories, m.Memory)
		}
		q.Unstored, q.Repair, answer.Warnings = []index.Project{current}, false, warnings
	}
	if !r.All && slices.ContainsFunc(projects, func(p index.Project) bool { return p.Root != root && p.Root != "" }) {
		q.Roots = []string{root, ""}
	}
	hits, err := v.Store.Search(ctx, q)
	if err != nil {
		return answer, err
	}
	answer.Hits, answer.Weak = append([]index.Hit{}, hits...), isWeak(hits)
	changed, err := v.changedFiles(ctx, hits, answer.Imported)
	answer.Changed = append(answer.Changed, changed...)
	return answer, err
}

// SearchArchive searches an archive's projects and its global AGENTS.md, and needs no store.
func (v View) SearchArchive(ctx context.Context, projects []index.Project, guide []byte, r Request) (Answer, error) {
	memories, err := ingest.Unfiled("config/AGENTS.md", guide)
	if err != nil {
		return Answer{}, fmt.Errorf("the archive's AGENTS.md: %w", err)
	}
	// With the memories tier, the same file may be there twice.
	stored := map[string]bool{}
	for _, p := range projects {
		for _, m := range p.Memories {
			stored[m.Content] = stored[m.Content] || p.Root == ""
		}
	}
	memories = slices.DeleteFunc(memories, func(m index.Memory) bool { return stored[m.Content] })
	projects = append(projects, index.Project{Memories: memories})

	empty, err := index.Open(ctx, "")
	if err != nil {
		return Answer{}, err
	}
	r.All = true
	q := v.query(r)
	q.Unstored = projects
	hits, err := empty.Search(ctx, q)
	return Answer{Hits: append([]index.Hit{}, hits...), Weak: isWeak(hits), Changed: []string{}}, err
}

// minCoverage is the share of a query that a good hit holds. It was set between the queries of the evaluation data that
// have an answer and those that have none.
const minCoverage = 0.5

func isWeak(hits []index.Hit) bool {
	const looked = 3
	return !slices.ContainsFunc(hits[:min(len(hits), looked)],
		func(hit index.Hit) bool { return hit.Coverage >= minCoverage })
}

func (v View) query(r Request) index.Query {
	return index.Query{
		Text: r.Text, Limit: r.Limit, Repair: r.Repair,
		Keep: func(hit *index.Hit) bool { return v.keeps(r.Filter, hit.Project, &hit.Memory) },
		Prefer: func(a, b *index.Hit) int {
			near, far := v.specificity(a.Project, &a.Memory), v.specificity(b.Project, &b.Memory)
			if r.In == "" { // Without a path to filter by, a general rule comes before a specific one.
				return cmp.Or(cmp.Compare(min(far, 0), min(near, 0)), cmp.Compare(near, far))
			}
			return cmp.Compare(far, near)
		},
	}
}

func (v View) changedFiles(ctx context.Context, hits []index.Hit, imported bool) (changed []string, err error) {
	paths := map[string][]string{v.Project.Root: nil, "": nil}
	for _, hit := range hits {
		paths[hit.Project] = append(paths[hit.Project], hit.Path)
	}
	if !imported {
		delete(paths, v.Project.Root)
	}
	for root, paths := range paths {
		limit := 0
		if root == v.Project.Root || root == "" {
			limit = maxChecked
		}
		files, err := v.Store.Files(ctx, root, limit, paths...)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			switch {
			case !ingest.Changed(root, f):
			case root == v.Project.Root:
				changed = append(changed, f.Path)
			default:
				changed = append(changed, ingest.Locate(root, f.Path))
			}
		}
	}
	slices.Sort(changed)
	return changed, nil
}
