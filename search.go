package lore

import (
	"cmp"
	"context"
	"errors"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/recall"
)

const defaultLimit = 10

// SearchOptions narrow [Project.Search]. The zero value gives the ten best of the project's and the user's memories.
type SearchOptions struct {
	Limit int    // The most hits.
	Type  string // Only memories of this type: "config", "pattern", "discovery" or "manual".
	In    string // Only the guidance that applies to this path, which is absolute or relative to the project.
}

// A SearchResult is what [Project.Search] found.
type SearchResult struct {
	Hits []index.Hit `json:"hits"` // The best first.
	// Changed lists the files that were edited or deleted since the import, whose hits may be out of date.
	Changed []string `json:"changed"`
}

// Search searches the store, or the files of a project that was never imported. Any text is a query. A part in double
// quotes must occur as a phrase.
func (p *Project) Search(ctx context.Context, query string, opts SearchOptions) (*SearchResult, error) {
	ws, err := p.load()
	if err != nil {
		return nil, err
	}
	request := recall.Request{Text: query, Limit: cmp.Or(max(opts.Limit, 0), defaultLimit)}
	request.Type, request.Agent = opts.Type, recall.OnlyAgent(p.options.Agent)
	if opts.In != "" {
		if request.In, err = recall.Inside(ws, ingest.Locate(ws.Root, opts.In)); err != nil {
			return nil, err
		}
	}
	store, err := index.Open(ctx, p.storeDir())
	if err != nil {
		return nil, err
	}
	answer, err := recall.View{Store: store, Project: ws}.Search(ctx, request)
	if err := errors.Join(err, store.Close()); err != nil {
		return nil, err
	}
	return &SearchResult{Hits: answer.Hits, Changed: answer.Changed}, nil
}
