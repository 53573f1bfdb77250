package discover

import (
	"path/filepath"
	"slices"
	"strings"
)

const separator = string(filepath.Separator)

// within reports whether path is dir or lies below it. Both are clean and absolute.
func within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || strings.HasPrefix(rest, separator) || strings.HasSuffix(dir, separator))
}

// upward returns dir and its ancestors, nearest first, as far as stop or else the top of the file system.
func upward(dir, stop string) []string {
	dirs := []string{dir}
	for parent := filepath.Dir(dir); dir != stop && dir != parent; parent = filepath.Dir(dir) {
		dir = parent
		dirs = append(dirs, dir)
	}
	return dirs
}

// downward is upward, farthest first.
func downward(stop, dir string) []string {
	dirs := upward(dir, stop)
	slices.Reverse(dirs)
	return dirs
}

// below returns the folders under top on the way to dir, farthest from dir first. It is empty if dir is elsewhere.
func below(top, dir string) []string {
	if !within(top, dir) {
		return nil
	}
	return downward(top, dir)[1:]
}

// realPath makes a path absolute, and resolves its links if it exists.
func realPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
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
