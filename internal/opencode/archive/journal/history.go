package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/lore/lore/internal/base/host"
)

// The newest record is one file, where every release looks for it. An import moves it into a folder of earlier ones.
const (
	newestName  = "last-import.json"
	earlierName = "earlier-imports"
	numbered    = "%08d.json"
)

// Lock keeps other imports and undos out of the history in dir, until unlock is called.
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

// History returns the records in dir, newest first.
func History(dir string) (records []*Journal, err error) {
	paths, err := earlier(dir)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Backward(append(paths, filepath.Join(dir, newestName))) {
		record, err := load(path)
		if err == nil {
			records = append(records, record)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return records, nil
}

// earlier returns the paths of the records before the newest, oldest first.
func earlier(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(filepath.Join(dir, earlierName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if number(entry.Name()) > 0 {
			paths = append(paths, filepath.Join(dir, earlierName, entry.Name()))
		}
	}
	return paths, nil
}

// number returns the place of an earlier record, from 1, or 0 for any other file.
func number(path string) (n int) {
	if _, err := fmt.Sscanf(filepath.Base(path), numbered, &n); err != nil {
		return 0
	}
	return n
}

func load(path string) (*Journal, error) {
	data, err := host.ReadFile(path, 1<<30)
	if err != nil {
		return nil, err
	}
	j := &Journal{path: path}
	err = json.Unmarshal(data, j)
	switch {
	case j.Version > formatVersion:
		return nil, fmt.Errorf("%s is of version %d, and this lore reads version %d; update lore",
			path, j.Version, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w; put the .bak files beside your files back by hand, and remove it",
			path, err)
	}
	return j, nil
}

// Push makes j the newest record in dir, and keeps the one before it. The caller holds the lock.
func (j *Journal) Push(dir string) error {
	j.path = filepath.Join(dir, newestName)
	if host.Exists(j.path) {
		paths, err := earlier(dir)
		if err != nil {
			return err
		}
		next := 1
		if len(paths) > 0 {
			next += number(paths[len(paths)-1])
		}
		if err := os.MkdirAll(filepath.Join(dir, earlierName), 0o700); err != nil {
			return err
		}
		if err := os.Rename(j.path, filepath.Join(dir, earlierName, fmt.Sprintf(numbered, next))); err != nil {
			return err
		}
	}
	return j.Save()
}

// Save writes a record back to its place in the history. One with nothing left in it is removed.
func (j *Journal) Save() error {
	if j.Empty() {
		return os.RemoveAll(j.path)
	}
	data, err := json.MarshalIndent(j, "", "  ")
	if err != nil {
		return err
	}
	return host.WriteFile(j.path, data, 0o600)
}

// Attempts splits a history into the records of its newest import, which are several if that was retried, and the rest.
func Attempts(history []*Journal) (newest, rest []*Journal) {
	n := min(1, len(history))
	for n < len(history) && history[n].Unfinished && history[n].Content == history[0].Content {
		n++
	}
	return history[:n], history[n:]
}
