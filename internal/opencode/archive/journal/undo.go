package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Pending reports whether a file with the given sum is as the import left it, so that [Entry.Undo] has work to do. An
// error says why it cannot be taken back.
func (e Entry) Pending(sum string) (bool, error) {
	switch {
	case sum == e.Before:
		return false, nil
	case sum != e.After && e.Backup != "":
		return false, fmt.Errorf("changed since the import; the earlier copy is %s", e.Backup)
	case sum != e.After:
		return false, errors.New("changed since the import")
	case e.Backup != "" && !e.backedUp():
		return false, fmt.Errorf("its backup %s is gone or has changed", e.Backup)
	}
	return true, nil
}

func (e Entry) backedUp() bool {
	sum, err := Sum(e.Backup)
	return err == nil && e.Backup != "" && sum == e.Before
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

// DropBackup removes the backup of a file that is as it was, which a run that was killed can leave.
func (e Entry) DropBackup() error {
	if !e.backedUp() {
		return nil
	}
	return os.Remove(e.Backup)
}

// RemoveTemporaryFiles removes the half-written files that a run which was killed left beside the record's files. The
// caller holds the lock.
func (j *Journal) RemoveTemporaryFiles() {
	dirs := map[string]bool{}
	for _, entry := range j.Files {
		dirs[filepath.Dir(entry.Path)], dirs[filepath.Dir(Resolve(entry.Path))] = true, true
	}
	for dir := range dirs {
		entries, _ := os.ReadDir(dir) // The import may not have come to make it.
		for _, entry := range entries {
			if IsTemporary(entry.Name()) {
				_ = os.Remove(filepath.Join(dir, entry.Name())) // One that stays does no harm.
			}
		}
	}
}

// IsTemporary reports whether a name is of the kind under which lore writes a file before it renames it.
func IsTemporary(name string) bool {
	matches, _ := filepath.Match(".lore-*.tmp", name) // The pattern is valid.
	return matches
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
