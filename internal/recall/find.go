package recall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/index"
)

const shortestPrefix = 4

// Find returns the memory with an id, or whose id starts so. It looks in this project and among the user's memories,
// then in other projects, and last in this project's files, which is where a search finds what was never imported.
func (v View) Find(ctx context.Context, id string) (Memory, error) {
	found, err := v.findStored(ctx, id)
	if err == nil && len(found) == 0 {
		var p index.Project
		if p, err = v.Store.Load(ctx, v.Project.Root); err == nil && len(p.Memories) == 0 {
			p, _, err = v.current(ctx, p)
		}
		for _, m := range p.Memories {
			if hasID(m, id) {
				found = append(found, Memory{m, p.Root})
			}
		}
	}
	if err != nil {
		return Memory{}, err
	}
	return only(found, id)
}

func (v View) findStored(ctx context.Context, id string) (found []Memory, err error) {
	for _, all := range []bool{false, true} {
		if found, err = v.List(ctx, Filter{All: all}); err != nil {
			return nil, err
		}
		if found = slices.DeleteFunc(found, func(m Memory) bool { return !hasID(m.Memory, id) }); len(found) > 0 {
			break
		}
	}
	return found, nil
}

func hasID(m index.Memory, id string) bool {
	return m.ID == id || len(id) >= shortestPrefix && strings.HasPrefix(m.ID, id)
}

func only(found []Memory, id string) (Memory, error) {
	switch {
	case len(found) == 0:
		return Memory{}, fmt.Errorf("no memory has the id %q; \"lore list\" shows the ids", id)
	case len(found) == 1:
		return found[0], nil
	case found[0].ID != found[1].ID:
		return Memory{}, fmt.Errorf("%q starts several ids, such as %s and %s; give more of it", id, found[0].ID, found[1].ID)
	}
	return Memory{}, fmt.Errorf("several projects have the id %s, such as %q and %q; run lore in the one that you mean",
		found[0].ID, found[0].Project, found[1].Project)
}
