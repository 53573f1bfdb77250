package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/applies"
)

// batchBytes is how much guidance is compared at once. Nearly every project is one batch. A larger one takes several,
// so that its memory does not grow with its size.
const batchBytes = 2 << 20

// A batch is some files, and the files of earlier batches that apply where they do.
type batch struct{ own, above []*discover.File }

// batches divides files so that any two that load together meet in the batch of the deeper one.
func batches(files []*discover.File, limit int64) (list []batch) {
	homes := make(map[*discover.File]string, len(files))
	for _, file := range files {
		homes[file] = home(file)
	}
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *discover.File) int { return strings.Compare(homes[a], homes[b]) })

	var room int64
	for i, file := range files {
		if i == 0 || room <= 0 {
			var next batch
			room = limit
			for _, earlier := range files[:i] {
				if strings.HasPrefix(homes[file], homes[earlier]) {
					// Room grows with what is read again, which keeps the whole cost linear.
					next.above, room = append(next.above, earlier), room+earlier.Bytes
				}
			}
			list = append(list, next)
		}
		last := &list[len(list)-1]
		last.own, room = append(last.own, file), room-file.Bytes
	}
	return list
}

// home returns the deepest folder that holds all that a file applies to, in a form that sorts a folder directly before
// what is in it: "" for the root, and otherwise with a final slash.
func home(file *discover.File) string {
	dir := ""
	for i, entry := range file.AppliesTo {
		base := applies.Base(entry) + "/"
		if i == 0 {
			dir = base
		}
		for !strings.HasPrefix(base, dir) {
			dir, _ = path.Split(strings.TrimSuffix(dir, "/"))
		}
	}
	return strings.TrimPrefix(dir, "./")
}
