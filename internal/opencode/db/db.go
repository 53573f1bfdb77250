// Package db reads the chat history in OpenCode's database, in the layout of v1, of v2, or of a v1 that v2 upgraded.
//
// The file is opened read-only, and everything is read in one transaction, so a running OpenCode is neither disturbed
// nor seen half-way through a write. The same file holds credentials: only the session tables are ever queried.
package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // The driver.

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

// Locate returns the path of the database: the given absolute one, or if that is empty, where a released OpenCode keeps
// its own. It fails if there is no such file.
func Locate(env host.Env, path string) (string, error) {
	path = cmp.Or(path, env.Get("OPENCODE_DB"), "opencode.db")
	switch {
	case path == ":memory:":
		return "", errors.New("OPENCODE_DB is :memory:, so OpenCode keeps no history; name a database with --db")
	case !filepath.IsAbs(path):
		path = filepath.Join(config.Locate(env).Data, path)
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no OpenCode database at %s; name yours with --db", path)
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file; --db takes the path of opencode.db", path)
	}
	return path, nil
}

// A DB is the database as it was when it was opened.
type DB struct {
	pool    *sql.DB
	tx      *sql.Tx
	columns map[string]bool // The "table.column" names of the session tables.
}

// Open opens the database at a path from [Locate].
func Open(ctx context.Context, path string) (*DB, error) {
	d, err := open(ctx, path, "")
	if err != nil && !hasJournal(path) {
		// SQLite cannot make its -shm file in a read-only folder. With no journal, the main file is all there is.
		d, err = open(ctx, path, "&immutable=1")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; --db takes the path of opencode.db", path, err)
	}
	if !d.has("session_v2.id") && !d.has("session.directory") {
		d.Close()
		return nil, fmt.Errorf("%s has no table of OpenCode sessions; --db takes the path of opencode.db", path)
	}
	return d, nil
}

// Close ends the transaction.
func (d *DB) Close() {
	if d.tx != nil {
		_ = d.tx.Rollback() // Nothing was written.
	}
	d.pool.Close()
}

func open(ctx context.Context, path, options string) (_ *DB, err error) {
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=ro&_pragma=busy_timeout(10000)&_pragma=query_only(1)" + options,
	}
	d := &DB{columns: map[string]bool{}}
	if d.pool, err = sql.Open("sqlite", uri.String()); err != nil {
		return nil, err
	}
	if d.tx, err = d.pool.BeginTx(ctx, nil); err == nil {
		err = d.readSchema(ctx)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func hasJournal(path string) bool {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	for _, suffix := range []string{"-wal", "-journal"} {
		if _, err := os.Stat(path + suffix); !errors.Is(err, fs.ErrNotExist) {
			return true
		}
	}
	return false
}

func (d *DB) readSchema(ctx context.Context) error {
	var column string
	return d.each(ctx, `
		SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table'
		AND t.name IN ('session', 'message', 'part', 'session_v2', 'session_message', 'session_part')`,
		nil, []any{&column}, func() error {
			d.columns[column] = true
			return nil
		})
}

func (d *DB) has(column string) bool { return d.columns[column] }

// each runs a query, and calls visit after scanning each row into the given variables.
func (d *DB) each(ctx context.Context, query string, args, into []any, visit func() error) error {
	rows, err := d.tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}
