package recall

import (
	"context"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/memory/ingest"
)

// A Selection says what to forget.
type Selection struct {
	IDs     []string
	Project bool // All of this project's memories.
	Global  bool // All of the user's.
	Missing bool // All of the projects whose folders are gone.
}

// A Forgotten is a memory to be removed.
type Forgotten struct {
	Memory
	Returns bool `json:"returns"` // Its file still holds it, so the next import would bring it back.
}

// A Forgetting is a plan to remove memories. A dry run prints it, and [Forgetting.Apply] executes it.
type Forgetting struct {
	Memories []Forgotten
	results  []index.Project
}

// Forget plans a removal.
func (v View) Forget(ctx context.Context, s Selection) (*Forgetting, error) {
	chosen, err := v.choose(ctx, s.IDs)
	if err != nil {
		return nil, err
	}
	projects, err := v.Store.Projects(ctx)
	if err != nil {
		return nil, err
	}
	plan := &Forgetting{Memories: []Forgotten{}}
	for _, p := range projects {
		whole := s.Project && p.Root == v.Project.Root || s.Global && p.Root == "" || s.Missing && ingest.Vanished(p)
		if !whole && chosen[p.Root] == nil {
			continue
		}
		if p, err = v.Store.Load(ctx, p.Root); err != nil {
			return nil, err
		}
		returns := ingest.StillHeld(p.Root)
		p.Memories = slices.DeleteFunc(p.Memories, func(m index.Memory) bool {
			if !whole && !chosen[p.Root][m.ID] {
				return false
			}
			plan.Memories = append(plan.Memories, Forgotten{Memory{m, p.Root}, returns(m)})
			return true
		})
		plan.results = append(plan.results, p)
	}
	return plan, nil
}

// choose returns, by project, the whole ids of stored memories. This project's and the user's go before others'.
func (v View) choose(ctx context.Context, ids []string) (map[string]map[string]bool, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	all, err := v.List(ctx, Filter{All: true})
	if err != nil {
		return nil, err
	}
	here := func(m Memory) bool { return m.Project == v.Project.Root || m.Project == "" }
	chosen := map[string]map[string]bool{}
	for _, id := range ids {
		found := withID(all, id)
		if slices.ContainsFunc(found, here) {
			found = slices.DeleteFunc(found, func(m Memory) bool { return !here(m) })
		}
		m, err := only(found, id)
		if err != nil {
			return nil, err
		}
		if chosen[m.Project] == nil {
			chosen[m.Project] = map[string]bool{}
		}
		chosen[m.Project][m.ID] = true
	}
	return chosen, nil
}

// Apply removes the memories from the store that the plan was made for.
func (f *Forgetting) Apply(ctx context.Context, store *index.Store) error {
	return store.Put(ctx, f.results...)
}
