package discover

import (
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
)

const separator = string(filepath.Separator)

// downward returns the folders from stop down to dir, both included. An empty stop is the file system's root.
func downward(stop, dir string) []string {
	dirs := host.Upward(dir, stop)
	slices.Reverse(dirs)
	return dirs
}

// below returns the folders under top on the way to dir, farthest from dir first. It is empty if dir is elsewhere.
func below(top, dir string) []string {
	if !host.Within(top, dir) {
		return nil
	}
	return downward(top, dir)[1:]
}

// comparePaths sorts a folder directly before what it holds.
func comparePaths(a, b string) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == filepath.Separator:
			return -1
		case b[i] == filepath.Separator:
			return 1
		default:
			return int(a[i]) - int(b[i])
		}
	}
	return len(a) - len(b)
}
