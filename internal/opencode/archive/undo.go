package archive

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/journal"
)

// Undone is what an undo does, or did.
type Undone struct {
	Archive    string           `json:"archive"` // Empty when there is no import to undo.
	ImportedAt time.Time        `json:"imported_at,omitzero"`
	Applied    bool             `json:"applied"`
	Files      []UndoneFile     `json:"files"`
	Memories   []UndoneMemories `json:"memories"`
	Attempts   int              `json:"attempts"` // More than 1 if the import was interrupted and run again.
	Earlier    int              `json:"earlier"`  // The imports before it, which later undos take back.
}

// An UndoneFile is a file that the import wrote.
type UndoneFile struct {
	Path string `json:"path"`
	Outcome
}

// UndoneMemories are those that the import added to one project.
type UndoneMemories struct {
	Project string `json:"project"`
	Removed int    `json:"removed"`
	Kept    int    `json:"kept"` // They have changed since.
}

// Incomplete reports whether something stays because it has changed, or could not be taken back.
func (u *Undone) Incomplete() bool {
	return slices.ContainsFunc(u.Files,
		func(f UndoneFile) bool { return f.Action == Conflict || f.Action == Failed }) ||
		slices.ContainsFunc(u.Memories, func(m UndoneMemories) bool { return m.Kept > 0 })
}

// UndoOptions say how to take an import back.
type UndoOptions struct {
	Apply bool
	// KeepChanged takes what has changed since off the record. Otherwise it stays there for another try, and the
	// earlier imports wait behind it.
	KeepChanged bool
}

// Undo takes back the files and memories of the newest import in the history, or without Apply says what it would.
// What has changed since is left alone.
func Undo(ctx context.Context, storeDir string, options UndoOptions) (*Undone, error) {
	undone := &Undone{Applied: options.Apply, Files: []UndoneFile{}, Memories: []UndoneMemories{}}
	if !host.IsDir(storeDir) {
		return undone, nil
	}
	if options.Apply {
		unlock, err := journal.Lock(storeDir)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	history, err := journal.History(storeDir)
	if err != nil || len(history) == 0 {
		return undone, err
	}
	attempts, rest := journal.Attempts(history)
	undone.Archive, undone.ImportedAt, undone.Attempts = attempts[0].Archive, attempts[0].Time, len(attempts)
	for ; len(rest) > 0; undone.Earlier++ {
		_, rest = journal.Attempts(rest)
	}
	if err := undone.memories(ctx, storeDir, attempts); err != nil {
		return nil, err
	}
	u := &undoer{UndoOptions: options, result: undone, sums: map[string]string{}, rows: map[string]int{}}
	for _, record := range attempts {
		if err := u.undoFiles(ctx, record); err != nil {
			return undone, err
		}
	}
	return undone, nil
}

// An undoer goes back through the attempts of one import, several of which may have a file on record.
type undoer struct {
	UndoOptions
	result *Undone
	sums   map[string]string // What a dry run would have made of each file so far.
	rows   map[string]int    // Each file's place in the result.
}

func (u *undoer) undoFiles(ctx context.Context, record *journal.Journal) error {
	if u.Apply {
		record.RemoveTemporaryFiles()
	}
	record.Files = slices.DeleteFunc(record.Files, func(entry journal.Entry) (settled bool) {
		if ctx.Err() != nil {
			return false
		}
		outcome := u.undoFile(entry)
		u.enter(UndoneFile{entry.Path, outcome})
		return outcome.Action != Conflict && outcome.Action != Failed
	})
	if !u.Apply {
		return ctx.Err()
	}
	record.RemoveFolders()
	return errors.Join(record.Save(), ctx.Err())
}

// enter gives a file one row, which shows the last thing that happened to it.
func (u *undoer) enter(file UndoneFile) {
	row, listed := u.rows[file.Path]
	switch {
	case !listed:
		u.rows[file.Path], u.result.Files = len(u.result.Files), append(u.result.Files, file)
	case file.Action != Unchanged:
		u.result.Files[row] = file
	}
}

func (u *undoer) undoFile(entry journal.Entry) Outcome {
	pending, err := u.pending(entry)
	switch {
	case err != nil && u.KeepChanged:
		return Outcome{Skip, host.Cause(err).Error()}
	case err != nil:
		return Outcome{Conflict, host.Cause(err).Error()}
	case !u.Apply:
		u.sums[entry.Path] = entry.Before
	case pending:
		err = entry.Undo()
	default:
		err = entry.DropBackup()
	}
	switch {
	case err != nil:
		return failed(err)
	case !pending:
		return Outcome{Action: Unchanged}
	case entry.Backup == "":
		return Outcome{Action: Remove}
	}
	return Outcome{Action: Restore}
}

func (u *undoer) pending(entry journal.Entry) (bool, error) {
	if sum, ok := u.sums[entry.Path]; ok {
		return entry.Pending(sum)
	}
	sum, err := journal.Sum(entry.Path)
	if err != nil {
		return false, err
	}
	return entry.Pending(sum)
}
