package ingest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
)

// A Plan is an import into lore's own store. A dry run prints it, and [Plan.Apply] executes it.
type Plan struct {
	Entries   []Entry  // The project's memories, and then the user's.
	Unread    []string // See [Sync].
	MovedFrom string   // The vanished root whose memories this project takes over, if any.

	results []index.Project
}

// Plan compares the reading with a store.
func (r *Reading) Plan(ctx context.Context, store *index.Store, env host.Env) (*Plan, error) {
	plan := &Plan{Entries: []Entry{}}
	root := r.Project.Root
	stored, err := store.Load(ctx, root)
	if err != nil {
		return nil, err
	}
	before := stored
	stored.Origin = repository.Origin(ctx, env, root)
	if stored.RootCommit == "" {
		stored.RootCommit = repository.RootCommit(ctx, env, root)
	}
	if len(stored.Memories) == 0 {
		former, err := r.formerSelf(ctx, store, stored)
		if err != nil {
			return nil, err
		}
		if plan.MovedFrom = former.Root; former.Root != "" {
			stored.Files, stored.Memories = former.Files, former.Memories
			plan.results = append(plan.results, index.Project{Root: former.Root})
		}
	}
	plan.add(before, r.Sync(stored))
	if r.Options.Global {
		users, err := store.Load(ctx, "")
		if err != nil {
			return nil, err
		}
		plan.add(users, r.Sync(users))
	}
	return plan, ctx.Err()
}

func (p *Plan) add(before index.Project, s Sync) {
	p.Entries, p.Unread = append(p.Entries, s.Entries...), append(p.Unread, s.Unread...)
	if !sameProject(before, s.Result) {
		p.results = append(p.results, s.Result)
	}
}

// sameProject reports whether storing b in place of a would change nothing.
func sameProject(a, b index.Project) bool {
	byPath := func(x, y index.File) int { return cmp.Compare(x.Path, y.Path) }
	if a.Origin != b.Origin || a.RootCommit != b.RootCommit || len(a.Memories) != len(b.Memories) ||
		!slices.Equal(a.Files, slices.SortedFunc(slices.Values(b.Files), byPath)) {
		return false
	}
	byID := make(map[string]*index.Memory, len(a.Memories))
	for i := range a.Memories {
		byID[a.Memories[i].ID] = &a.Memories[i]
	}
	for i := range b.Memories {
		if !reflect.DeepEqual(byID[b.Memories[i].ID], &b.Memories[i]) {
			return false
		}
	}
	return true
}

// Apply stores the plan's result in the store that it was made for.
func (p *Plan) Apply(ctx context.Context, store *index.Store) error {
	return store.Put(ctx, p.results...)
}

// formerSelf returns the stored project, if any, that is this repository before it was moved.
func (r *Reading) formerSelf(ctx context.Context, store *index.Store, here index.Project) (index.Project, error) {
	projects, err := store.Projects(ctx)
	if err != nil {
		return index.Project{}, err
	}
	// A fork shares its root commit, so an equal origin goes first.
	slices.SortStableFunc(projects, func(a, b index.Project) int {
		return cmp.Compare(rank(a.Origin == here.Origin), rank(b.Origin == here.Origin))
	})
	for _, p := range projects {
		same := p.RootCommit != "" && p.RootCommit == here.RootCommit || p.Origin != "" && p.Origin == here.Origin
		if !same && p.RootCommit+p.Origin != "" || !Vanished(p) {
			continue
		}
		// With no history to go by, a project is known by a file that has not changed.
		if p, err = store.Load(ctx, p.Root); err != nil || same || slices.ContainsFunc(p.Files, r.holds) {
			return p, err
		}
	}
	return index.Project{}, nil
}

func rank(first bool) int {
	if first {
		return 0
	}
	return 1
}

func (r *Reading) holds(f index.File) bool {
	return slices.ContainsFunc(r.Sources,
		func(s *Source) bool { return s.Name == f.Path && s.Record.Digest == f.Digest })
}

// Vanished reports whether a stored project's folder no longer exists.
func Vanished(p index.Project) bool {
	_, err := os.Stat(p.Root)
	return p.Root != "" && errors.Is(err, fs.ErrNotExist)
}
