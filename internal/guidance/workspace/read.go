package workspace

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/discover"
)

// A Consumer is given the guidance a batch at a time, with every file of the batch parsed.
type Consumer interface {
	Consume(ctx context.Context, batch Batch) error
}

// Read parses each guidance file once, hands it to every consumer, and returns the notices of the whole project.
//
// Nearly every project is one batch, and its documents stay loaded. A larger project lets go of each batch before the
// next, so that its memory does not grow with its size.
func (w *Workspace) Read(ctx context.Context, consumers ...Consumer) ([]Notice, error) {
	guidance, err := w.Guidance(ctx)
	if err != nil {
		return nil, err
	}
	notices := scanNotices(guidance)
	list := batches(guidance.Files, w.BatchBytes)
	for i, batch := range list {
		parse := func(file *discover.File) { _, _ = file.Document() } // The file keeps its result.
		if err := batch.Each(ctx, parse); err != nil {
			return nil, err
		}
		for _, file := range batch.Files {
			notices = append(notices, fileNotices(file)...)
		}
		for _, consumer := range consumers {
			if err := consumer.Consume(ctx, batch); err != nil {
				return nil, err
			}
		}
		if i+1 < len(list) {
			batch.release(list[i+1])
		}
	}
	return notices, ctx.Err()
}

// Each calls visit for each of the batch's own files, on all processors.
func (b Batch) Each(ctx context.Context, visit func(*discover.File)) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range b.Files {
		workers.Go(func() error {
			if ctx.Err() == nil {
				visit(file)
			}
			return ctx.Err()
		})
	}
	return workers.Wait()
}

// release lets go of the documents that the next batch does not need.
func (b Batch) release(next Batch) {
	for _, file := range slices.Concat(b.Above, b.Files) {
		if !slices.Contains(next.Above, file) {
			file.Release()
		}
	}
}
