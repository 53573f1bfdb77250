package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const separator = string(filepath.Separator)

// Within reports whether path is dir or lies below it. Both are clean and absolute.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || strings.HasPrefix(rest, separator) || strings.HasSuffix(dir, separator))
}

// Upward returns dir and its ancestors, nearest first, as far as stop or else the top of the file system.
func Upward(dir, stop string) []string {
	dirs := []string{dir}
	for parent := filepath.Dir(dir); dir != stop && dir != parent; parent = filepath.Dir(dir) {
		dir = parent
		dirs = append(dirs, dir)
	}
	return dirs
}

// RealPath makes a path absolute, and resolves its links if it exists.
func RealPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Exists is [Files.Exists] on the disk.
func Exists(path string) bool { return Files{}.Exists(path) }

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Cause takes the path out of an error of the file system, for a message that names the file already.
func Cause(err error) error {
	if failure, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapped error keeps its context.
		return failure.Err
	}
	return err
}
