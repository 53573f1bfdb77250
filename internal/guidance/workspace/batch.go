package workspace

import (
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/applies"
)

const defaultBatchBytes = 2 << 20

// A Batch is the files that are in memory together. Any two files that load together meet in some batch.
type Batch struct {
	Files []*discover.File // Each file is here in exactly one batch.
	Above []*discover.File // The files of earlier batches that apply where these do.
}

// batches divides files so that any two that load together meet in the batch of the deeper one.
func batches(files []*discover.File, limit int64) (list []Batch) {
	homes := make(map[*discover.File]string, len(files))
	for _, file := range files {
		homes[file] = home(file)
	}
	byHome := func(a, b *discover.File) int { return strings.Compare(homes[a], homes[b]) }
	files = slices.SortedStableFunc(slices.Values(files), byHome)

	var room int64
	for i, file := range files {
		if i == 0 || room <= 0 {
			var next Batch
			room = limit
			for _, earlier := range files[:i] {
				if strings.HasPrefix(homes[file], homes[earlier]) {
					// Room grows with what is read again, which keeps the whole cost linear.
					next.Above, room = append(next.Above, earlier), room+earlier.Bytes
				}
			}
			list = append(list, next)
		}
		last := &list[len(list)-1]
		last.Files, room = append(last.Files, file), room-file.Bytes
	}
	return list
}

// home returns the deepest folder that holds all that a file applies to, in a form that sorts a folder directly before
// what is in it: "" for the root, and otherwise with a final slash.
func home(file *discover.File) string {
	return strings.TrimPrefix(applies.Home(file.AppliesTo)+"/", "./")
}
