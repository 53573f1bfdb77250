package index

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	applicationID = 0x6c6f7265
	formatVersion = 2
)

var (
	//go:embed schema.sql
	schema string // Of format 1. A new store is migrated as an old one is.
	//go:embed migrate_2.sql
	migration2 string
)

var errForeign = errors.New("not a lore store")

// A Store is the memories in one directory.
type Store struct {
	dir     string
	db      *sql.DB      // Nil when nothing has been stored yet.
	lock    *flock.Flock // Held by a store that is open for writing.
	version int
	damage  *damageLog
}

func newStore(dir string) *Store {
	return &Store{dir: dir, damage: &damageLog{rows: map[int64]bool{}, lost: map[string]int{}}}
}

// Open opens the store in dir for reading. Where there is none, it is empty, and nothing is created.
func Open(ctx context.Context, dir string) (*Store, error) {
	s := newStore(dir)
	if _, err := os.Stat(s.file()); errors.Is(err, fs.ErrNotExist) || dir == "" {
		return s, nil
	}
	// Opening for writing lets SQLite remove its side files afterwards; query_only still forbids a change.
	err := s.connect(ctx, "mode=rw&_pragma=query_only(1)")
	log, statErr := os.Stat(s.file() + "-wal")
	if isCode(err, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR) &&
		(statErr != nil || log.Size() == 0) {
		// The disk is read-only or full, so the side files cannot be made. With no log, the main file is the whole
		// store.
		err = s.connect(ctx, "immutable=1")
	}
	if err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

// Edit opens the store in dir for writing, and creates it if need be. It waits until no other writer has it open.
// A store of an older format is migrated. A damaged store is refused and left as it is.
func Edit(ctx context.Context, dir string) (*Store, error) {
	if dir == "" {
		return nil, errors.New("there is no home directory for the store; set LORE_HOME to a folder")
	}
	s := newStore(dir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, s.explain(err)
	}
	s.lock = s.newLock()
	_, err := s.lock.TryLockContext(ctx, 20*time.Millisecond)
	if err == nil {
		err = s.create(ctx)
	}
	if err == nil {
		err = s.connect(ctx, "mode=rw&_txlock=immediate&_pragma=secure_delete(1)")
	}
	if err == nil {
		err = s.check(ctx)
	}
	if err == nil && s.version == 1 {
		_, err = s.db.ExecContext(ctx, "BEGIN IMMEDIATE;"+migration2+"COMMIT;")
		s.version = formatVersion
	}
	if err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// Close releases the store.
func (s *Store) Close() (err error) {
	if s.db != nil {
		err = s.db.Close()
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}

func (s *Store) file() string     { return filepath.Join(s.dir, "memories.db") }
func (s *Store) indexDir() string { return filepath.Join(s.dir, "index") }

func (s *Store) newLock() *flock.Flock {
	return flock.New(filepath.Join(s.dir, "lock"), flock.SetPermissions(0o600))
}

// create builds a new store aside and moves it into place, so that a file without tables always means damage.
func (s *Store) create(ctx context.Context) error {
	if _, err := os.Lstat(s.file()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	draft := s.file() + ".new"
	for _, leftover := range []string{draft + "-journal", draft + "-wal", s.file() + "-wal", s.file() + "-shm"} {
		if err := os.RemoveAll(leftover); err != nil {
			return err
		}
	}
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", dataSource(draft, "mode=rw"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, schema)
	if err := errors.Join(err, db.Close()); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return os.Rename(draft, s.file())
}

func (s *Store) connect(ctx context.Context, options string) error {
	if info, err := os.Stat(s.file()); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errForeign
	}
	db, err := sql.Open("sqlite", dataSource(s.file(), "_pragma=busy_timeout(30000)&"+options))
	if err != nil {
		return err
	}
	var application, version int
	err = db.QueryRowContext(ctx,
		"SELECT * FROM pragma_application_id, pragma_user_version").Scan(&application, &version)
	switch {
	case err != nil:
	case application != applicationID || version < 1:
		err = errForeign
	case version > formatVersion:
		err = fmt.Errorf("it has format %d, and this lore reads up to %d; upgrade lore", version, formatVersion)
	default:
		s.db, s.version = db, version
		return nil
	}
	return errors.Join(err, db.Close())
}

func dataSource(path, options string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return (&url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options,
	}).String()
}

func (s *Store) check(ctx context.Context) error {
	var verdict string
	err := s.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict)
	if err != nil || verdict == "ok" {
		return err
	}
	return errDamaged
}

var errDamaged = errors.New("its pages do not add up")

// explain names the store in an error, and adds the way out.
func (s *Store) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errForeign),
		errors.Is(err, errDamaged),
		errors.Is(err, errBadProject),
		errors.Is(err, errBadValue),
		errors.Is(err, sql.ErrNoRows), // A plain SQLITE_ERROR means that a table or column is not as it was made.
		isCode(err, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
		return fmt.Errorf("the store %s is damaged (%w) and was left as it is; restore it from a backup, "+
			"or move it away and import again", s.file(), err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS), errors.Is(err,
		syscall.ENOTDIR), isCode(err, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
		return fmt.Errorf("the store in %s: %w; set LORE_HOME to a folder that you can write to", s.dir, err)
	case isCode(err, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOLFS),
		errors.Is(err, syscall.ENOLCK),
		lacksSharedMemory(err):
		return fmt.Errorf(
			"the store in %s: %w; it needs a local disk, so if this is a network disk, set LORE_HOME to a local folder",
			s.dir, err)
	case errors.Is(err, syscall.ENOSPC), isCode(err, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
		return fmt.Errorf("the store in %s: %w; free some disk space and try again", s.dir, err)
	}
	return fmt.Errorf("the store in %s: %w", s.dir, err)
}

func isCode(err error, codes ...int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(codes, failure.Code()&0xff)
}

// lacksSharedMemory reports whether SQLite could not map or lock its side file, as on most network disks.
func lacksSharedMemory(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok &&
		slices.Contains([]int{sqlite3.SQLITE_IOERR_SHMMAP, sqlite3.SQLITE_IOERR_SHMLOCK, sqlite3.SQLITE_IOERR_LOCK},
			failure.Code())
}
