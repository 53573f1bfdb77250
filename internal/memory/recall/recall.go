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
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
)

// A View is a store, seen from a project.
type View struct {
	Store   *index.Store
	Project *workspace.Workspace
}

// A Memory is a memory with the root of its project, which is "" for the user's own.
type Memory struct {
	index.Memory
	Project string `json:"project"`
}

// A Filter narrows a search or a list. The zero value is this project's memories and the user's.
type Filter struct {
	All   bool     // Every stored project.
	Type  string   // Only this type.
	Kinds []string // Only these kinds.
	Agent string   // Only what this agent loads.
	In    string   // Only what applies to this path, which is relative to the project and has slashes.
}

// OnlyAgent returns the Agent of a [Filter] for the agent that the user named: none for "" and for all of them.
func OnlyAgent(named string) string {
	if named == discover.All {
		return ""
	}
	return named
}

// Inside turns an absolute path in the project into the form that [Filter] takes. The path need not exist.
func Inside(project *workspace.Workspace, path string) (string, error) {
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
	case f.Type != "" && m.Type != f.Type, len(f.Kinds) > 0 && !slices.Contains(f.Kinds, m.Kind),
		f.Agent != "" && !slices.Contains(m.Agents, f.Agent):
		return false
	case above:
		rel, err := filepath.Rel(m.AppliesTo[0], v.Project.Root)
		return f.All && f.In == "" || err == nil && filepath.IsLocal(rel)
	}
	return f.In == "" || (root == v.Project.Root || root == "") && applies.To(m.AppliesTo, f.In)
}

// specificity is greater for guidance that is more specific to this place.
func (v View) specificity(root string, m *index.Memory) (depth int) {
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

// Imported reports whether the store has memories of this project that an agent loads, or with "" any at all.
func (v View) Imported(ctx context.Context, agent string) (bool, error) {
	if agent == "" {
		projects, err := v.Store.Projects(ctx)
		return slices.ContainsFunc(projects, func(p index.Project) bool { return p.Root == v.Project.Root }), err
	}
	stored, err := v.Store.Load(ctx, v.Project.Root)
	loadedByAgent := func(m index.Memory) bool { return slices.Contains(m.Agents, agent) }
	return slices.ContainsFunc(stored.Memories, loadedByAgent), err
}

// current returns the memories of the files that the project's agent loads now, with the ids that an import would give.
func (v View) current(ctx context.Context) (memories []Memory, warnings []string, err error) {
	stored, err := v.Store.Load(ctx, v.Project.Root)
	if err != nil {
		return nil, nil, err
	}
	reading, err := ingest.Read(ctx, v.Project, ingest.Options{})
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range reading.Sync(stored).Entries {
		if entry.Action != ingest.Remove {
			memories = append(memories, Memory{*entry.Memory, stored.Root})
		}
	}
	return memories, slices.Concat(reading.Warnings(), reading.Failures()), nil
}

// Guidance returns the memories that pass a filter, the most general first. The project's are read from its files, and
// the user's from the store.
func (v View) Guidance(ctx context.Context, f Filter) (memories []Memory, warnings []string, err error) {
	if memories, err = v.List(ctx, f); err != nil {
		return nil, nil, err
	}
	memories = slices.DeleteFunc(memories, func(m Memory) bool { return !ingest.IsUsers(m.Scope) })
	read, warnings, err := v.current(ctx)
	if err != nil {
		return nil, nil, err
	}
	read = slices.DeleteFunc(read, func(m Memory) bool { return !v.keeps(f, m.Project, &m.Memory) })
	memories = append(memories, read...)
	slices.SortStableFunc(memories, func(a, b Memory) int {
		return cmp.Compare(v.specificity(a.Project, &a.Memory), v.specificity(b.Project, &b.Memory))
	})
	return memories, warnings, nil
}
