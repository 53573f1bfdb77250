// Package journal changes a user's files so that the change can be taken back. Each file is backed up beside itself
// and replaced atomically, and the record of it all is on disk before the first one changes.
package journal

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/lore/lore/internal/base/host"
)

const (
	formatVersion = 1
	fileName      = "last-import.json"
)

// A Journal is the record of one import.
type Journal struct {
	Version  int        `json:"version"`
	Archive  string     `json:"archive"`
	Time     time.Time  `json:"time"`
	Files    []Entry    `json:"files"`
	Folders  []string   `json:"folders,omitempty"` // Those that the import made.
	Memories []Memories `json:"memories,omitempty"`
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

// New starts a record.
func New(archive string, now time.Time) *Journal {
	return &Journal{Version: formatVersion, Archive: archive, Time: now.UTC(), Files: []Entry{}}
}

// Lock keeps other imports and undos out of the journal in dir, until unlock is called.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep the record for undo: %w; set LORE_HOME to a folder that you can write", err)
	}
	lock := flock.New(filepath.Join(dir, "import.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errors.New("another import or undo is running; wait for it to end")
	}
	return func() { lock.Close() }, nil
}

// Load returns the record in dir, or nil if there is none.
func Load(dir string) (*Journal, error) {
	path := filepath.Join(dir, fileName)
	data, err := host.ReadFile(path, 1<<30)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var j Journal
	err = json.Unmarshal(data, &j)
	switch {
	case j.Version > formatVersion:
		return nil, fmt.Errorf("%s is of version %d, and this lore reads version %d; update lore",
			path, j.Version, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w; the .bak files beside your files can be put back by hand", path, err)
	}
	return &j, nil
}

// Empty reports whether there is nothing to undo.
func (j *Journal) Empty() bool { return len(j.Files) == 0 && len(j.Memories) == 0 }

// Save makes j the record in dir. One with nothing left in it is removed.
func (j *Journal) Save(dir string) error {
	path := filepath.Join(dir, fileName)
	if j.Empty() {
		return os.RemoveAll(path)
	}
	data, err := json.MarshalIndent(j, "", "  ")
	if err != nil {
		return err
	}
	return host.WriteFile(path, data, 0o600)
}

// Add records that a file with the sum before is about to get the sum after.
func (j *Journal) Add(path, before, after string) Entry {
	entry := Entry{Path: path, Before: before, After: after}
	if info, err := os.Stat(path); err == nil {
		stamp := strings.NewReplacer(":", "-", ".", "-").Replace(j.Time.Format("2006-01-02T15:04:05.000Z"))
		entry.Backup, entry.Mode = path+".bak-"+stamp, info.Mode().Perm()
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
