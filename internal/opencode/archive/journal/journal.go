// Package journal changes a user's files so that the change can be taken back. Each file is backed up beside itself
// and replaced atomically, and the record of it all is on disk before the first one changes. The records of all
// imports make a history.
package journal

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

const formatVersion = 1

// A Journal is the record of one import.
type Journal struct {
	Version  int        `json:"version"`
	Archive  string     `json:"archive"`
	Time     time.Time  `json:"time"`
	Files    []Entry    `json:"files"`
	Folders  []string   `json:"folders,omitempty"` // Those that the import made.
	Memories []Memories `json:"memories,omitempty"`

	// An import that follows an unfinished one of the same content is its retry.
	Content    string `json:"content,omitempty"` // A sum of the archive's members.
	Unfinished bool   `json:"unfinished,omitempty"`

	path string // Where the record is kept.
}

// Memories are those that an import added to one project of the store.
type Memories struct {
	Project string            `json:"project"`
	Sums    map[string]string `json:"sums"` // Of each one's text, by ID.
	Files   []string          `json:"files,omitempty"`
}

// An Entry is one changed file. Before and After are SHA-256 sums, and "" is a file that does not exist.
type Entry struct {
	Path   string      `json:"path"`
	Backup string      `json:"backup,omitempty"`
	Before string      `json:"before"`
	After  string      `json:"after"`
	Mode   fs.FileMode `json:"mode,omitempty"` // Before.
}

// New starts a record, which is unfinished.
func New(archive, content string, now time.Time) *Journal {
	return &Journal{
		Version: formatVersion, Archive: archive, Time: now.UTC(), Files: []Entry{}, Content: content, Unfinished: true,
	}
}

// Empty reports whether there is nothing to undo.
func (j *Journal) Empty() bool { return len(j.Files) == 0 && len(j.Memories) == 0 }

// Add records that a file with the sum before is about to get the sum after.
func (j *Journal) Add(path, before, after string) Entry {
	entry := Entry{Path: path, Before: before, After: after}
	if info, err := os.Stat(path); err == nil {
		stamp := strings.NewReplacer(":", "-", ".", "-").Replace(j.Time.Format("2006-01-02T15:04:05.000Z"))
		entry.Backup, entry.Mode = path+".bak-"+stamp, info.Mode().Perm()
		for n := 2; exists(entry.Backup); n++ {
			entry.Backup = fmt.Sprintf("%s.bak-%s-%d", path, stamp, n)
		}
	}
	for dir := filepath.Dir(Resolve(path)); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if n := len(j.Folders); n == 0 || j.Folders[n-1] != dir {
			j.Folders = append(j.Folders, dir)
		}
	}
	j.Files = append(j.Files, entry)
	return entry
}

// Write makes the change, unless the file is no longer as it was when the change was planned.
func (e Entry) Write(content io.Reader, mode fs.FileMode) error {
	if sum, err := Sum(e.Path); err != nil {
		return err
	} else if sum != e.Before {
		return errors.New("it changed during the import; run the import again")
	}
	if e.Backup != "" {
		if err := copyFile(e.Path, e.Backup, e.Mode); err != nil {
			return err
		}
	}
	return write(e.Path, content, mode)
}

func copyFile(from, to string, mode fs.FileMode) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return write(to, file, mode)
}

func write(path string, content io.Reader, mode fs.FileMode) error {
	path = Resolve(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return host.Replace(path, mode, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}

// Resolve follows the links in a path, even to a file or folder that does not exist yet.
func Resolve(path string) string {
	for range 40 { // A loop of links ends here, and fails when it is opened.
		if resolved, err := filepath.EvalSymlinks(path); err == nil || filepath.Dir(path) == path {
			return cmp.Or(resolved, path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return path
		}
		dir := Resolve(filepath.Dir(path))
		path = filepath.Join(dir, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	return path
}

// Sum returns the SHA-256 of a regular file, or "" if nothing is there.
func Sum(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
