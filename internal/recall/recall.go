// Package recall answers questions about memories as seen from one project. The commands and the MCP server share it.
package recall

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/applies"
	"github.com/lore/lore/internal/ingest"
)

// A View is a store, seen from a project.
type View struct {
	Store   *index.Store
	Project *discover.Project
}

// A Memory is a memory with the root of its project, which is "" for the user's own.
type Memory struct {
	index.Memory
	Project string `json:"project"`
}

// A Filter narrows a search or a list. The zero value is this project's memories and the user's.
type Filter struct {
	All   bool   // Every stored project.
	Type  string // Only this type.
	Agent string // Only what this agent loads.
	In    string // Only what applies to this path, which is relative to the project and has slashes.
}

// Inside turns an absolute path in the project into the form that [Filter] takes. The path need not exist.
func Inside(project *discover.Project, path string) (string, error) {
	existing, rest := path, ""
	for {
		resolved, err := filepath.EvalSymlinks(existing)
		if parent := filepath.Dir(existing); err != nil && parent != existing {
			existing, rest = parent, filepath.Join(filepath.Base(existing), rest)
			continue
		}
		for _, spelling := range []string{path, filepath.Join(resolved, rest)} {
			if rel, err := filepath.Rel(project.Root, spelling); err == nil && filepath.IsLocal(rel) {
				return filepath.ToSlash(rel), nil
			}
		}
		return "", fmt.Errorf("%s is outside the project %s", path, project.Root)
	}
}

func (v View) keeps(f Filter, root string, m *index.Memory) bool {
	above := len(m.AppliesTo) == 1 && filepath.IsAbs(m.AppliesTo[0])
	switch {
	case f.Type != "" && m.Type != f.Type, f.Agent != "" && !slices.Contains(m.Agents, f.Agent):
		return false
	case above:
		rel, err := filepath.Rel(m.AppliesTo[0], v.Project.Root)
		return f.All && f.In == "" || err == nil && filepath.IsLocal(rel)
	}
	return f.In == "" || (root == v.Project.Root || root == "") && applies.To(m.AppliesTo, f.In)
}

// nearness is greater for guidance that is more specific to this place.
func (v View) nearness(root string, m *index.Memory) (depth int) {
	if root != v.Project.Root {
		return -1
	}
	for _, entry := range m.AppliesTo {
		if entry != "." {
			depth = max(depth, 1+strings.Count(entry, "/"))
		}
	}
	return depth
}

// List returns the stored memories that pass a filter: this project's, other projects', and then the user's.
func (v View) List(ctx context.Context, f Filter) ([]Memory, error) {
	roots := []string{v.Project.Root}
	if f.All {
		projects, err := v.Store.Projects(ctx)
		if err != nil {
			return nil, err
		}
		for _, p := range projects {
			if p.Root != "" && p.Root != v.Project.Root {
				roots = append(roots, p.Root)
			}
		}
	}
	memories := []Memory{}
	for _, root := range append(roots, "") {
		p, err := v.Store.Load(ctx, root)
		if err != nil {
			return nil, err
		}
		for _, m := range p.Memories {
			if v.keeps(f, root, &m) {
				memories = append(memories, Memory{m, root})
			}
		}
	}
	return memories, nil
}

// current returns the project as its files are now, with the ids that an import would give.
func (v View) current(ctx context.Context, stored index.Project) (index.Project, []string, error) {
	reading, err := ingest.Read(ctx, v.Project, ingest.Options{})
	if err != nil {
		return stored, nil, err
	}
	return reading.Sync(stored).Result, slices.Concat(reading.Warnings(), reading.Failures()), nil
}

// Guidance returns the memories that apply to a path in the project, the most general first. The project's are read
// from its files, and the user's from the store.
func (v View) Guidance(ctx context.Context, path string) (memories []Memory, warnings []string, err error) {
	for _, root := range []string{"", v.Project.Root} {
		p, err := v.Store.Load(ctx, root)
		if err == nil && root != "" {
			p, warnings, err = v.current(ctx, p)
		}
		if err != nil {
			return nil, nil, err
		}
		for _, m := range p.Memories {
			if v.keeps(Filter{In: path}, root, &m) {
				memories = append(memories, Memory{m, root})
			}
		}
	}
	slices.SortStableFunc(memories, func(a, b Memory) int {
		return cmp.Compare(v.nearness(a.Project, &a.Memory), v.nearness(b.Project, &b.Memory))
	})
	return memories, warnings, nil
}
