package postings

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
	bleve "github.com/blevesearch/bleve_index_api"
)

// merge leaves few segments, since a search pays for each. One merge of many at the end costs less than those that
// scorch would make along the way, of ten at a time.
func (x *Index) merge(ctx context.Context) error {
	engine, plan := x.engine.(*scorch.Scorch), mergeplan.DefaultMergePlanOptions
	plan.MaxSegmentsPerTier, plan.SegmentsPerMergeTask = 2, 200
	done := make(chan error, 1)
	go func() { done <- engine.ForceMerge(ctx, &plan) }()
	for {
		select {
		case err := <-done:
			return cmp.Or(err, x.commit(bleve.NewBatch()))
		case <-time.After(100 * time.Millisecond):
			// Scorch only counts a failure, and tries again until the index is closed.
			if failures, _ := engine.StatsMap()["TotOnErrors"].(uint64); failures > 0 {
				return errors.New("the search index cannot be merged; free some disk space")
			}
		}
	}
}

// files names those that the index needs. Scorch removes merged segments only if it is left open for long enough.
func (x *Index) files() []string {
	names := []string{"root.bolt"}
	for _, s := range x.reader.(*scorch.IndexSnapshot).Segments() {
		names = append(names, filepath.Base(s.Segment().(interface{ Path() string }).Path()))
	}
	return names
}
