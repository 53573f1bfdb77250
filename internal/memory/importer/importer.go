// Package importer is "lore import": it reads a workspace once, as memories and for conflicts, and brings lore's
// store or mnemo in step with it.
package importer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/mnemo"
)

// An Import is a project that has been read, and is ready to be sent somewhere.
type Import struct {
	*ingest.Reading
	Pairs check.Pairs

	ws       *workspace.Workspace
	cache    Cache
	key      string // In the cache.
	restored bool   // From there.
}

// Read reads a workspace. All the files that load together are compared, whether they are imported or not.
func Read(ctx context.Context, ws *workspace.Workspace, opts ingest.Options, cache Cache) (*Import, error) {
	reading, err := ingest.Start(ctx, ws, opts)
	if err != nil {
		return nil, err
	}
	checker, err := check.Start(ctx, ws, check.Options{Only: check.Conflicts, Within: opts.Within})
	if err != nil {
		return nil, err
	}
	i := &Import{Reading: reading, ws: ws, cache: cache}
	i.key = cache.key(i)
	i.restored = cache.restore(i)
	if i.restored {
		for _, file := range i.Guidance.Files {
			file.Release()
		}
		return i, nil
	}
	if i.Notices, err = ws.Read(ctx, reading, checker); err != nil {
		return nil, err
	}
	found, err := checker.Finish(i.Notices)
	if err != nil {
		return nil, err
	}
	i.Pairs = found.Pairs()
	return i, nil
}

// ToStore plans the import into the store in dir, and with apply executes that plan.
func (i *Import) ToStore(ctx context.Context, dir string, apply bool) (result *Result, err error) {
	open := index.Open
	if apply {
		open = index.Edit
	}
	store, err := open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	plan, err := i.Plan(ctx, store, i.ws.Env)
	if err != nil {
		return nil, err
	}
	result = i.newResult("store", apply)
	result.Memories, result.MovedFrom, result.Unread = plan.Entries, plan.MovedFrom, plan.Unread
	if n := store.Damaged(); n > 0 {
		result.Warnings = append(result.Warnings,
			fmt.Sprintf("the store has %d damaged memories; --apply restores those whose files this import reads", n))
	}
	if !apply {
		return result, nil
	}
	switch err := plan.Apply(ctx, store); {
	case errors.Is(err, index.ErrNotIndexed): // The memories are safe.
		result.Warnings = append(result.Warnings, err.Error())
	case err != nil:
		return nil, err
	}
	i.cache.keep(i)
	return result, nil
}

// ToMnemo plans the import into a project of mnemo, and with apply executes that plan. An empty project means the one
// that the .mnemo file names. When applying fails part-way, the result comes with the error.
func (i *Import) ToMnemo(ctx context.Context, project string, apply bool, now time.Time) (*Result, error) {
	project, err := mnemo.ProjectID(i.ws.Root, project)
	if err != nil {
		return nil, err
	}
	client, err := mnemo.NewClient(i.ws.Env, i.ws.Root)
	if err != nil {
		return nil, err
	}
	plan, err := client.Plan(ctx, i.Reading, project)
	if err != nil {
		return nil, err
	}
	result := i.newResult("mnemo", apply)
	result.Memories, result.Left, result.Unread = plan.Entries, plan.Left, plan.Unread
	if apply {
		result.Rejected, err = client.Apply(ctx, plan, now)
	}
	return result, err
}
