package importer

import (
	"context"
	"fmt"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
)

// NotesOfAll plans the import of the agents' notes for every project that still exists, and with apply executes it. A
// project that fails is named in failures, and the others go on.
func NotesOfAll(
	ctx context.Context, from *workspace.Workspace, dir string, apply bool,
) (results []*Result, failures []error) {
	done := map[string]bool{}
	for _, folder := range from.WithNotes(ctx) {
		ws, err := workspace.Open(from.Env, folder, workspace.Options{Agent: discover.All})
		if err == nil && done[ws.Root] {
			continue
		}
		var result *Result
		if err == nil {
			done[ws.Root] = true
			result, err = importNotes(ctx, ws.GuidesOnly(), dir, apply)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", folder, err))
			continue
		}
		results = append(results, result)
	}
	return results, failures
}

func importNotes(ctx context.Context, ws *workspace.Workspace, dir string, apply bool) (*Result, error) {
	read, err := Read(ctx, ws, ingest.Options{Global: true, Kinds: []string{string(discover.Note)}}, Cache{})
	if err != nil {
		return nil, err
	}
	return read.ToStore(ctx, dir, apply)
}
