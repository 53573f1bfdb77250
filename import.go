package lore

import (
	"context"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/memory/importer"
	"github.com/lore/lore/internal/memory/ingest"
)

// ImportOptions adjust [Project.Import]. The zero value is a dry run of the project's own guidance.
type ImportOptions struct {
	Apply  bool // Store the memories. Without it, nothing is written.
	Global bool // Include the user's own files.
}

// An ImportResult is what [Project.Import] has done, or would do.
type ImportResult struct {
	Memories []Change `json:"memories"`
	// Warnings tells of what was redacted or could not be read, one sentence each. A file that cannot be read keeps
	// its stored memories.
	Warnings []string `json:"-"`
}

// A Change is what an import does with one memory.
type Change struct {
	index.Memory
	Action string `json:"action"` // "add", "update", "unchanged" or "remove".
}

// Import brings the user's store in step with the project's guidance. The store is the command's: $LORE_HOME, else
// $XDG_DATA_HOME/lore, else ~/.local/share/lore.
func (p *Project) Import(ctx context.Context, opts ImportOptions) (*ImportResult, error) {
	ws, err := p.load()
	if err != nil {
		return nil, err
	}
	read, err := importer.Read(ctx, ws, ingest.Options{Global: opts.Global}, importer.Cache{Dir: p.storeDir()})
	if err != nil {
		return nil, err
	}
	done, err := read.ToStore(ctx, p.storeDir(), opts.Apply)
	if err != nil {
		return nil, err
	}
	result := &ImportResult{Memories: []Change{}}
	result.Warnings = slices.Concat(read.Warnings(), read.Failures(), done.Warnings)
	for _, entry := range done.Memories {
		result.Memories = append(result.Memories, Change{Memory: *entry.Memory, Action: string(entry.Action)})
	}
	return result, nil
}
