package mnemo

import (
	"context"
	"maps"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/memory/ingest"
)

// A Plan is a sync into mnemo. A dry run prints it, and [Plan.Apply] executes it.
type Plan struct {
	Entries []ingest.Entry
	Left    []Left
	Unread  []string // See [ingest.Sync].

	project, root string
	adds          []observation
	changes       []change
}

// A Left is a memory that lore leaves alone, because of what the user did with it in mnemo.
type Left struct {
	ID     string `json:"id"`
	Path   string `json:"path"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// A change updates an observation to what is wanted, or retires it when nothing is.
type change struct {
	held   observation
	wanted *observation
}

// Plan compares the memories of a project's files with what mnemo holds.
func (c *Client) Plan(ctx context.Context, reading *ingest.Reading, project string) (*Plan, error) {
	held, err := c.export(ctx)
	if err != nil {
		return nil, err
	}
	return newPlan(reading, project, held), nil
}

func newPlan(reading *ingest.Reading, project string, held []observation) *Plan {
	p := &Plan{Entries: []ingest.Entry{}, Left: []Left{}, project: project, root: reading.Project.Root}
	p.addSpace(reading, p.root, projectSpace(project), held)
	if reading.Options.Global {
		p.addSpace(reading, "", usersSpace, held)
	}
	return p
}

func (p *Plan) addSpace(reading *ingest.Reading, root, space string, held []observation) {
	latest, generations := map[string]observation{}, map[string]int{}
	for _, o := range held {
		k, ours := o.key()
		// "mnemo projects merge" gives an observation to another project, and keeps its sync id.
		merged := k.space != usersSpace && space != usersSpace && o.project() == p.project
		previous := latest[k.memory]
		before, _ := previous.key()
		isLater := k.generation >= generations[k.memory]
		if ours &&
			(k.space == space && (isLater || before.space != space) || merged && isLater && before.space != space) {
			latest[k.memory], generations[k.memory] = o, k.generation
		}
	}
	maps.DeleteFunc(latest, func(_ string, o observation) bool { return o.deleted() && o.retired() })

	sync := reading.Sync(index.Project{Root: root, Memories: recoverMemories(reading, latest)})
	p.Unread = append(p.Unread, sync.Unread...)
	for _, entry := range sync.Entries {
		o, known := latest[entry.ID]
		wanted := newObservation(*entry.Memory, key{space, entry.ID, generations[entry.ID] + 1}, p.project)
		switch removing := entry.Action == ingest.Remove; {
		case !known:
			entry.Action, p.adds = ingest.Add, append(p.adds, wanted)
		case o.deleted() && removing:
			continue
		case o.deleted():
			entry.Action = p.leave(entry.Memory, "deleted in mnemo")
		case o.edited():
			entry.Action = p.leave(entry.Memory, "edited in mnemo")
		case removing:
			p.changes = append(p.changes, change{held: o})
		case o.Content != wanted.Content || o.retired():
			entry.Action, p.changes = ingest.Update, append(p.changes, change{o, &wanted})
		default:
			entry.Action = ingest.Unchanged
		}
		p.Entries = append(p.Entries, entry)
	}
}

func (p *Plan) leave(m *index.Memory, reason string) ingest.Action {
	p.Left = append(p.Left, Left{ID: m.ID, Path: m.Path, Title: m.Title, Reason: reason})
	return ingest.Unchanged
}

// recoverMemories returns the memories that observations stand for. One whose footer the user has removed is left
// out, and is recognised all the same when its memory is given the same id again.
func recoverMemories(reading *ingest.Reading, latest map[string]observation) (memories []index.Memory) {
	// A footer's line of headings cannot always be split again, but it can be looked up.
	headings := map[string][]string{}
	for _, source := range reading.Sources {
		for _, m := range source.Memories {
			headings[headingLine(m.Headings)] = m.Headings
		}
	}
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		o := latest[id]
		if m, ok := o.memory(id); ok {
			if exact, ok := headings[headingLine(m.Headings)]; ok {
				m.Headings = exact
			}
			memories = append(memories, m)
		}
	}
	return memories
}
