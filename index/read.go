package index

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"iter"
	"slices"
)

const memoryColumns = `id, type, reason, title, path, start_line, end_line, headings, scope, applies_to, activation,
	load_order, agents, content`

func (m *Memory) columns() []any {
	return []any{
		&m.ID, &m.Type, &m.Reason, &m.Title, &m.Path, &m.StartLine, &m.EndLine, (*list)(&m.Headings), &m.Scope,
		(*list)(&m.AppliesTo), &m.Activation, &m.Order, (*list)(&m.Agents), &m.Content,
	}
}

// Projects returns the stored projects in the order of their roots, without their files and memories.
func (s *Store) Projects(ctx context.Context) (projects []Project, err error) {
	err = s.view(ctx, func(tx *sql.Tx) error {
		stored, err := s.storedProjects(ctx, tx)
		for _, p := range stored {
			projects = append(projects, p.Project)
		}
		return err
	})
	return projects, err
}

// Load returns a whole project, with its memories in the order of their files and lines. A project that is not
// stored has a root and nothing else. A damaged memory is left out; see [Store.Damaged].
func (s *Store) Load(ctx context.Context, root string) (Project, error) {
	p := Project{Root: root}
	err := s.view(ctx, func(tx *sql.Tx) error {
		stored, err := s.storedProjects(ctx, tx)
		at := slices.IndexFunc(stored, func(p storedProject) bool { return p.Root == root })
		if at < 0 {
			return err
		}
		p = stored[at].Project
		if p.Files, err = loadFiles(ctx, tx, root, -1); err != nil {
			return err
		}
		found := 0
		for r, err := range query(ctx, tx, (*row).columns, s.selectRows()+" WHERE project = ?", stored[at].key) {
			if err != nil {
				return err
			}
			if found++; s.intact(&r) {
				p.Memories = append(p.Memories, r.Memory)
			}
		}
		s.noteLost(stored[at], found)
		return nil
	})
	slices.SortFunc(p.Memories, func(a, b Memory) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Path, b.Path), cmp.Compare(a.StartLine, b.StartLine))
	})
	return p, err
}

// Files returns the first limit source files of a project in the order of their paths, and then those of the given
// paths that are stored.
func (s *Store) Files(ctx context.Context, root string, limit int, paths ...string) (files []File, err error) {
	err = s.view(ctx, func(tx *sql.Tx) (err error) {
		files, err = loadFiles(ctx, tx, root, limit)
		if err != nil || len(files) < limit || len(paths) == 0 {
			return err
		}
		named, err := collect(query(ctx, tx, (*File).columns,
			selectFiles+" AND path > ? AND path IN (SELECT value FROM json_each(?))",
			root, lastPath(files), list(paths).text()))
		files = append(files, named...)
		return err
	})
	return files, err
}

const selectFiles = "SELECT path, size, modified, " +
	"digest FROM files WHERE project = (SELECT key FROM projects WHERE root = ?)"

func (f *File) columns() []any { return []any{&f.Path, &f.Size, &f.Modified, &f.Digest} }

func loadFiles(ctx context.Context, tx *sql.Tx, root string, limit int) ([]File, error) {
	return collect(query(ctx, tx, (*File).columns, selectFiles+" ORDER BY path LIMIT ?", root, limit))
}

func lastPath(files []File) string {
	if len(files) == 0 {
		return ""
	}
	return files[len(files)-1].Path
}

// view runs read on one unchanging state of the store, or not at all when nothing has been stored.
func (s *Store) view(ctx context.Context, read func(*sql.Tx) error) error {
	if s.db == nil {
		return nil
	}
	tx, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return s.explain(err)
	}
	return s.explain(cmp.Or(read(tx), tx.Rollback()))
}

var errBadValue = errors.New("a value has the wrong type")

// query yields a T for each row, filled through the pointers that columns returns.
func query[T any](
	ctx context.Context, tx *sql.Tx, columns func(*T) []any, statement string, args ...any,
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var value T
		rows, err := tx.QueryContext(ctx, statement, args...)
		if err != nil {
			yield(value, err)
			return
		}
		defer rows.Close()
		for targets := columns(&value); rows.Next(); {
			value = *new(T)
			err := rows.Scan(targets...)
			if err != nil && ctx.Err() == nil {
				err = errBadValue
			}
			if !yield(value, err) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(value, err)
		}
	}
}

func collect[T any](rows iter.Seq2[T, error]) (values []T, err error) {
	for value, err := range rows {
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
