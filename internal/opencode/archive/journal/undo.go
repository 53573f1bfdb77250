package journal

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

// Pending reports whether the file is as the import left it, so that [Entry.Undo] has work to do. An error says why it
// cannot be taken back.
func (e Entry) Pending() (bool, error) {
	sum, err := Sum(e.Path)
	switch {
	case err != nil:
		return false, err
	case sum == e.Before:
		return false, nil
	case sum != e.After && e.Backup != "":
		return false, fmt.Errorf("changed since the import; the earlier copy is %s", e.Backup)
	case sum != e.After:
		return false, errors.New("changed since the import")
	case e.Backup == "":
		return true, nil
	}
	if sum, err := Sum(e.Backup); err != nil || sum != e.Before {
		return false, fmt.Errorf("its backup %s is gone or has changed", e.Backup)
	}
	return true, nil
}

// Undo takes back a pending change. A link stays, and what it points to is restored or removed.
func (e Entry) Undo() error {
	if e.Backup == "" {
		return os.Remove(Resolve(e.Path))
	}
	if err := copyFile(e.Backup, e.Path, e.Mode); err != nil {
		return err
	}
	return os.Remove(e.Backup)
}

// RemoveFolders removes the folders that the import made, where they are empty.
func (j *Journal) RemoveFolders() {
	slices.Sort(j.Folders)
	for _, dir := range slices.Backward(slices.Compact(slices.Clone(j.Folders))) {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir) // It fails for one that is in use, which is the intent.
		}
	}
}
