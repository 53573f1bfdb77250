package workspace

import (
	"context"
	"fmt"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/base/source"
)

// AtBase returns the project as it was at the commit where the branch left ref. Its guidance is found anew, from that
// commit's files. The caller closes it.
func (w *Workspace) AtBase(ctx context.Context, ref string) (*Workspace, error) {
	commit, err := repository.MergeBase(ctx, w.Env, w.Root, ref)
	if err != nil {
		return nil, err
	}
	snapshot, err := source.Commit(ctx, w.Env, w.Root, commit)
	if err != nil {
		return nil, err
	}
	options := w.options
	options.Files = snapshot
	base, err := open(w.Env, w.Root, options)
	if err != nil {
		_ = snapshot.Close() // The first error says more.
		return nil, fmt.Errorf("at the commit where the branch left %s: %w", ref, err)
	}
	base.snapshot, base.guidesOnly = snapshot, w.guidesOnly
	return base, nil
}

// WithUnsaved returns the project as it would be if an editor saved its buffers. The keys of texts are relative to the
// project, with slashes.
func (w *Workspace) WithUnsaved(texts map[string][]byte) (*Workspace, error) {
	options := w.options
	options.Files = source.Unsaved(w.Root, texts)
	return open(w.Env, w.Root, options)
}

// Parsing sets what the workspaces that w derives use in place of [document.Parse], and returns w.
func (w *Workspace) Parsing(parse func([]byte) (*document.Document, error)) *Workspace {
	w.options.Parse = parse
	return w
}

// Close ends a workspace that [Workspace.AtBase] returned. It fails if git could not supply some file, in which case
// what was read is incomplete. Other workspaces need no closing.
func (w *Workspace) Close() error {
	if w.snapshot == nil {
		return nil
	}
	return w.snapshot.Close()
}
