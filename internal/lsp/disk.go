package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/settings"
)

// maxWatchedFolders bounds the cost of one look at the disk. The folders nearest the root are watched.
const maxWatchedFolders = 2000

// A diskState tells whether a project has changed on the disk. A folder's time changes when it gains or loses a file.
type diskState struct {
	since time.Time // When the project was last read afresh.
	times map[string]time.Time
}

// watch notes what to look at. The analysis is nil if the project could not be read.
func (d *diskState) watch(root string, a *analysis, cache *check.Cache) {
	names := slices.Concat([]string{".", ".git", settings.Name, record.Name, "package.json"},
		cache.Folders(maxWatchedFolders))
	if a != nil {
		for name := range a.files {
			names = append(names, name)
		}
	}
	if d.times == nil {
		d.times = map[string]time.Time{}
	}
	for _, name := range names {
		path := absolute(root, name)
		if _, known := d.times[path]; known {
			continue
		}
		// What changed while the project was being read counts as changed.
		if d.times[path] = modified(path); d.times[path].After(d.since) && d.times[path].Before(time.Now()) {
			d.times[path] = d.since
		}
	}
}

func (d *diskState) hasChanged() bool {
	for path, known := range d.times {
		if !modified(path).Equal(known) {
			return true
		}
	}
	return false
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// absolute returns the path of a name in a project. That of one of the user's files is absolute already.
func absolute(root, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(root, name)
}
