package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/opencode/archive/journal"
)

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

// takeMemories takes the memories off the records, and returns them with one item for each project.
func takeMemories(records []*journal.Journal) (all []journal.Memories) {
	for _, record := range records {
		for _, added := range record.Memories {
			at := slices.IndexFunc(all, func(m journal.Memories) bool { return m.Project == added.Project })
			if at < 0 {
				at, all = len(all), append(all, journal.Memories{Project: added.Project, Sums: map[string]string{}})
			}
			maps.Copy(all[at].Sums, added.Sums)
			all[at].Files = append(all[at].Files, added.Files...)
		}
		record.Memories = nil
	}
	return all
}

func (u *Undone) memories(ctx context.Context, storeDir string, records []*journal.Journal) error {
	var roots []string
	all := takeMemories(records)
	for _, added := range all {
		roots = append(roots, added.Project)
	}
	if len(roots) == 0 {
		return nil
	}
	err := editProjects(ctx, storeDir, roots, u.Applied, func(n int, local *index.Project) {
		added, count, inUse := all[n], UndoneMemories{Project: local.Root}, map[string]bool{}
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
	if errors.Is(err, index.ErrNotIndexed) {
		return nil
	}
	return err
}
