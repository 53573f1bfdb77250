// Package postings keeps memories' terms in Bleve's scorch engine, on disk or in memory, and reads them back for
// ranking. It stores no text and knows a memory by an opaque id.
package postings

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"
)

// The fields of a document.
const (
	Text  = "text"  // Stems of the content and the title.
	Exact = "exact" // Identifiers, and the words that are too far from their stems for a typo to lead there.
	Group = "group" // The one term that names the memory's project.
)

// A batch ends at whichever of these comes first. Smaller ones cost time, and larger ones memory.
const (
	batchDocs  = 6000
	batchBytes = 3 << 20
)

// A Doc is the text to index for one memory.
type Doc struct{ ID, Group, Title, Text string }

// An Index is an open scorch index.
type Index struct {
	engine bleve.Index
	queue  *bleve.AnalysisQueue
	reader bleve.IndexReader
}

// InMemory indexes docs without touching the disk.
func InMemory(ctx context.Context, docs iter.Seq2[Doc, error]) (*Index, error) {
	x, err := open("", false)
	if err != nil {
		return nil, err
	}
	if err := x.update(ctx, docs, nil); err != nil {
		return nil, errors.Join(err, x.Close())
	}
	return x, nil
}

func open(dir string, readOnly bool) (*Index, error) {
	queue := bleve.NewAnalysisQueue(runtime.GOMAXPROCS(0))
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path": dir, "read_only": readOnly, "bolt_timeout": "1s",
		// This turns scorch's own merging off, as no segment is so small. Index.merge does it once, at the end.
		"scorchMergePlanOptions": map[string]any{"MaxSegmentSize": 1},
	}, queue)
	if err == nil {
		err = engine.Open()
	}
	if err != nil {
		queue.Close()
		return nil, fmt.Errorf("open the search index: %w", err)
	}
	x := &Index{engine: engine, queue: queue}
	x.reader, err = engine.Reader()
	return x, err
}

// Close releases the index.
func (x *Index) Close() error {
	defer x.queue.Close()
	return errors.Join(x.reader.Close(), x.engine.Close())
}

func (x *Index) update(ctx context.Context, add iter.Seq2[Doc, error], remove []string) error {
	var analyzer analyzer
	batch, size := bleve.NewBatch(), 0
	for _, id := range remove {
		batch.Delete(id)
	}
	for doc, err := range add {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		batch.Update(analyzer.document(doc))
		if size += len(doc.Title) + len(doc.Text); size >= batchBytes || len(batch.IndexOps) >= batchDocs {
			if err := x.engine.Batch(batch); err != nil {
				return err
			}
			batch, size = bleve.NewBatch(), 0
		}
	}
	return x.commit(batch)
}

// commit applies a batch, waits until all is on disk, and moves the reader on.
func (x *Index) commit(batch *bleve.Batch) (err error) {
	if err := x.engine.Batch(batch); err != nil {
		return err
	}
	old := x.reader
	x.reader, err = x.engine.Reader()
	return errors.Join(err, old.Close())
}
