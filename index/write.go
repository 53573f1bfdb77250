package index

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// ErrNotIndexed wraps an error of [Store.Put] that came after the memories were safely stored.
var ErrNotIndexed = errors.New("the memories are stored, but searches will be slow until they are indexed")

// Put makes the stored projects with these roots equal to the given ones, all of them or none. A project without
// memories is removed. Only what differs is written and indexed. A Put that only removes memories builds the search
// index anew, so that none of their words stay on the disk. The store must come from [Edit].
func (s *Store) Put(ctx context.Context, projects ...Project) error {
	if s.lock == nil {
		return errors.New("index: Put needs a store from Edit")
	}
	w := &writer{ctx: ctx, damaged: s.damage.rows, prepared: map[string]*sql.Stmt{}}
	if err := w.write(s.db, projects); err != nil {
		return s.explain(err)
	}
	if err := s.catchUp(ctx, w.removed && !w.wrote); err != nil {
		return fmt.Errorf("%w: %w", ErrNotIndexed, err)
	}
	return nil
}

// A writer runs statements in a transaction until the first error.
type writer struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	damaged  map[int64]bool // Rows to write again, whatever their digests say.
	wrote    bool           // Searchable text was added or changed.
	removed  bool           // A memory was removed.
	err      error
}

func (w *writer) write(db *sql.DB, projects []Project) (err error) {
	if w.tx, err = db.BeginTx(w.ctx, nil); err != nil {
		return err
	}
	defer func() { _ = w.tx.Rollback() }() // It does nothing after a commit.
	for _, p := range projects {
		w.putProject(p)
	}
	if w.wrote || w.removed {
		w.exec("UPDATE state SET stamp = hex(randomblob(16))")
	}
	if w.err != nil {
		return w.err
	}
	return w.tx.Commit()
}

func (w *writer) exec(statement string, args ...any) {
	if w.err == nil && w.prepared[statement] == nil {
		w.prepared[statement], w.err = w.tx.PrepareContext(w.ctx, statement)
	}
	if w.err == nil {
		// The transaction watches the context already, and watching it again costs a goroutine for each row.
		_, w.err = w.prepared[statement].ExecContext(context.WithoutCancel(w.ctx), args...)
	}
}

func (w *writer) putProject(p Project) {
	w.exec(`INSERT INTO projects (root, origin, root_commit) VALUES (?1, ?2, ?3) ON CONFLICT (root) DO UPDATE
		SET origin = ?2, root_commit = ?3 WHERE origin != ?2 OR root_commit != ?3`, p.Root, p.Origin, p.RootCommit)
	var key int64
	if w.err == nil {
		w.err = w.tx.QueryRowContext(w.ctx, "SELECT key FROM projects WHERE root = ?", p.Root).Scan(&key)
	}
	if len(p.Memories) == 0 {
		p.Files = nil
		defer w.exec("DELETE FROM projects WHERE key = ?", key)
	}
	w.putFiles(key, p)
	w.putMemories(key, p)
	stored := storedProject{Project: p, key: key, size: len(p.Memories)}
	w.exec("UPDATE projects SET size = ?2, seal = ?3 WHERE key = ?1 AND seal != ?3", key, stored.size, stored.sealed())
}

func (w *writer) putFiles(project int64, p Project) {
	stored, err := loadFiles(w.ctx, w.tx, p.Root, -1)
	w.err = errors.Join(w.err, err)
	left := map[string]File{}
	for _, f := range stored {
		left[f.Path] = f
	}
	for _, f := range p.Files {
		if left[f.Path] != f {
			w.exec("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", project, f.Path, f.Size, f.Modified, f.Digest)
		}
		delete(left, f.Path)
	}
	for path := range left {
		w.exec("DELETE FROM files WHERE project = ? AND path = ?", project, path)
	}
}

type storedRow struct {
	key                       sql.NullInt64
	id, textDigest, rowDigest string
}

func (w *writer) putMemories(project int64, p Project) {
	left, damaged := map[string]storedRow{}, []sql.NullInt64{}
	for row, err := range query(w.ctx, w.tx,
		func(r *storedRow) []any { return []any{&r.key, &r.id, &r.textDigest, &r.rowDigest} },
		"SELECT key, id, text_digest, row_digest FROM memories WHERE project = ?", project) {
		w.err = errors.Join(w.err, err)
		if w.damaged[row.key.Int64] {
			damaged = append(damaged, row.key)
		} else {
			left[row.id] = row
		}
	}
	for _, key := range damaged {
		w.exec("DELETE FROM memories WHERE key = ?", key)
		w.removed = true
	}
	seen := make(map[string]bool, len(p.Memories))
	for _, m := range p.Memories {
		if seen[m.ID] {
			w.err = errors.Join(w.err, fmt.Errorf("two memories of %s have the id %q", p.Root, m.ID))
		}
		if seen[m.ID] = true; w.err != nil {
			return
		}
		headings, appliesTo, agents := list(m.Headings).text(), list(m.AppliesTo).text(), list(m.Agents).text()
		m.Kind = cmp.Or(m.Kind, guideKind)
		textDigest := digest(p.Root, m.searchTitle(), m.Content)
		rowDigest := m.rowDigest(p.Root, textDigest)
		old := left[m.ID]
		if delete(left, m.ID); rowDigest != old.rowDigest {
			w.wrote = w.wrote || textDigest != old.textDigest
			w.exec("REPLACE INTO memories (key, project, text_digest, row_digest, kind, "+
				memoryColumns+") VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
				old.key, project, textDigest, rowDigest, m.Kind, m.ID, m.Type,
				m.Reason, m.Title, m.Path, m.StartLine, m.EndLine,
				headings, m.Scope, appliesTo, m.Activation, m.Order, agents, m.Content)
		}
	}
	for _, row := range left {
		w.removed = true
		w.exec("DELETE FROM memories WHERE key = ?", row.key)
	}
}
