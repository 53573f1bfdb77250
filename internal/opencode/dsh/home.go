package dsh

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

// A logFile is a session's log in DSH's default storage.
type logFile struct {
	folder string
	bytes  int64
}

// logFiles returns the logs by session id. It tells, without starting Node, that a log in the ledger has not been
// removed or replaced since. What a log holds, and whether one must be created, is for DSH alone to say.
func logFiles(home string) map[string]logFile {
	logs, files := map[string]logFile{}, os.DirFS(home)
	names, _ := fs.Glob(files, "sessions/*/session-*/session*.jsonl*") // The pattern is valid.
	for _, name := range names {
		if info, err := fs.Stat(files, name); err == nil && !strings.HasSuffix(name, ".tmp") {
			id := path.Base(path.Dir(name))
			logs[id] = logFile{filepath.Join(home, path.Dir(name)), logs[id].bytes + info.Size()}
		}
	}
	return logs
}

// lock lets one sync at a time write to a home.
func lock(ctx context.Context, home string, waiting func()) (unlock func(), err error) {
	if err := os.MkdirAll(bridge.StateDir(home), 0o700); err != nil {
		return nil, fmt.Errorf("cannot write to DSH's home: %w", err)
	}
	file := flock.New(filepath.Join(bridge.StateDir(home), "sync.lock"))
	locked, err := file.TryLock()
	if err == nil && !locked {
		if waiting != nil {
			waiting()
		}
		_, err = file.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock DSH's home: %w", err)
	}
	return func() { file.Close() }, nil
}
