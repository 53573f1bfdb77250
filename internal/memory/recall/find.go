package recall

import (
	"context"
	"fmt"
	"strings"
)

const shortestPrefix = 4

// Find returns the memory with an id, or whose id starts so. It looks among this project's stored memories and the
// user's, then with inFiles in this project's files, and only then in other projects, since a clone has the same ids.
func (v View) Find(ctx context.Context, id string, inFiles bool) (Memory, error) {
	memories, err := v.List(ctx, Filter{})
	found := withID(memories, id)
	if err == nil && len(found) == 0 && inFiles {
		memories, _, err = v.current(ctx)
		found = withID(memories, id)
	}
	if err == nil && len(found) == 0 {
		memories, err = v.List(ctx, Filter{All: true})
		found = withID(memories, id)
	}
	if err != nil {
		return Memory{}, err
	}
	return only(found, id)
}

func withID(memories []Memory, id string) (found []Memory) {
	for _, m := range memories {
		if m.ID == id || len(id) >= shortestPrefix && strings.HasPrefix(m.ID, id) {
			found = append(found, m)
		}
	}
	return found
}

func only(found []Memory, id string) (Memory, error) {
	switch {
	case len(found) == 0 && len(id) < shortestPrefix:
		return Memory{}, fmt.Errorf("%q is too short for an id; give its first %d characters or more",
			id, shortestPrefix)
	case len(found) == 0:
		return Memory{}, fmt.Errorf("no memory has the id %q; \"lore list\" shows the ids", id)
	case len(found) == 1:
		return found[0], nil
	case found[0].ID != found[1].ID:
		return Memory{}, fmt.Errorf("%q starts several ids, such as %s and %s; give more of it",
			id, found[0].ID, found[1].ID)
	}
	return Memory{}, fmt.Errorf("several projects have the id %s, such as %q and %q; run lore in the one that you mean",
		found[0].ID, found[0].Project, found[1].Project)
}
