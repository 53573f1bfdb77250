package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/journal"
)

// Undone is what an undo does, or did.
type Undone struct {
	Archive    string           `json:"archive"` // Empty when there is no import to undo.
	ImportedAt time.Time        `json:"imported_at,omitzero"`
	Applied    bool             `json:"applied"`
	Files      []UndoneFile     `json:"files"`
	Memories   []UndoneMemories `json:"memories"`
}

// An UndoneFile is a file that the import wrote.
type UndoneFile struct {
	Path string `json:"path"`
	Outcome
}

// UndoneMemories are those that the import added to one project.
type UndoneMemories struct {
	Project string `json:"project"`
	Removed int    `json:"removed"`
	Kept    int    `json:"kept"` // They have changed since.
}

// Incomplete reports whether something stays because it has changed, or could not be taken back.
func (u *Undone) Incomplete() bool {
	return slices.ContainsFunc(u.Files,
		func(f UndoneFile) bool { return f.Action == Conflict || f.Action == Failed }) ||
		slices.ContainsFunc(u.Memories, func(m UndoneMemories) bool { return m.Kept > 0 })
}

// Undo takes back the files and memories of the last import that changed any, or without apply says what it would.
// What has changed since is left alone, and stays on record for another try.
func Undo(ctx context.Context, storeDir string, apply bool) (*Undone, error) {
	undone := &Undone{Applied: apply, Files: []UndoneFile{}, Memories: []UndoneMemories{}}
	record, err := journal.Load(storeDir)
	if err != nil || record == nil {
		return undone, err
	}
	if apply {
		unlock, err := journal.Lock(storeDir)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	undone.Archive, undone.ImportedAt = record.Archive, record.Time
	if err := undone.memories(ctx, storeDir, record); err != nil {
		return nil, err
	}
	record.Files = slices.DeleteFunc(record.Files, func(entry journal.Entry) (settled bool) {
		if ctx.Err() != nil {
			return false
		}
		outcome := undoFile(entry, apply)
		undone.Files = append(undone.Files, UndoneFile{entry.Path, outcome})
		return outcome.Action != Conflict && outcome.Action != Failed
	})
	if !apply {
		return undone, ctx.Err()
	}
	record.RemoveFolders()
	return undone, errors.Join(record.Save(storeDir), ctx.Err())
}

func undoFile(entry journal.Entry, apply bool) Outcome {
	pending, err := entry.Pending()
	switch {
	case err != nil:
		return Outcome{Conflict, host.Cause(err).Error()}
	case !pending:
		return Outcome{Action: Unchanged}
	case apply:
		if err := entry.Undo(); err != nil {
			return failed(err)
		}
	}
	if entry.Backup == "" {
		return Outcome{Action: Remove}
	}
	return Outcome{Action: Restore}
}

func fingerprint(memory index.Memory) string {
	sum := sha256.Sum256([]byte(memory.Title + "\x00" + memory.Content))
	return fmt.Sprintf("%x", sum[:8])
}

// recordMemories enters what the import is about to add. Since it only adds, undoing it only removes.
func (i *importer) recordMemories(record *journal.Journal) {
	for _, item := range i.plan.Memories {
		added := journal.Memories{Project: item.Project, Sums: map[string]string{}}
		for _, memory := range item.additions.Memories {
			added.Sums[memory.ID] = fingerprint(memory)
		}
		for _, file := range item.additions.Files {
			added.Files = append(added.Files, file.Path)
		}
		if item.Added > 0 {
			record.Memories = append(record.Memories, added)
		}
	}
}

func (u *Undone) memories(ctx context.Context, storeDir string, record *journal.Journal) error {
	var roots []string
	for _, added := range record.Memories {
		roots = append(roots, added.Project)
	}
	if len(roots) == 0 {
		return nil
	}
	err := editProjects(ctx, storeDir, roots, u.Applied, func(n int, local *index.Project) {
		added, count, inUse := record.Memories[n], UndoneMemories{Project: local.Root}, map[string]bool{}
		local.Memories = slices.DeleteFunc(local.Memories, func(memory index.Memory) bool {
			sum, imported := added.Sums[memory.ID]
			if imported && sum == fingerprint(memory) {
				count.Removed++
				return true
			}
			if inUse[memory.Path] = true; imported {
				count.Kept++
			}
			return false
		})
		local.Files = slices.DeleteFunc(local.Files, func(file index.File) bool {
			return !inUse[file.Path] && slices.Contains(added.Files, file.Path)
		})
		u.Memories = append(u.Memories, count)
	})
	if record.Memories = nil; errors.Is(err, index.ErrNotIndexed) {
		return nil
	}
	return err
}
