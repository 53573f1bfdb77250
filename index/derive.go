package index

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/index/internal/postings"
)

// A row is a stored memory. Its id in the search index is its key and the start of its text's digest, so comparing ids
// shows what the index lacks and what is out of date in it, whatever happened to either in between.
type row struct {
	Memory
	key                                   int64
	docID, root, textDigest, storedDigest string
	sealed                                bool // Its project was written in format 2 or later.
}

const docID = "memories.key || '-' || substr(text_digest, 1, 8)"

func (s *Store) selectRows() string {
	added := "seal != '', kind"
	if s.version == 1 {
		added = "false, ''"
	}
	return "SELECT memories.key, " + docID + ", root, text_digest, row_digest, " + added + ", " + memoryColumns +
		" FROM memories JOIN projects ON projects.key = project"
}

func (r *row) columns() []any {
	own := []any{&r.key, &r.docID, &r.root, &r.textDigest, &r.storedDigest, &r.sealed, &r.Kind}
	return append(own, r.Memory.columns()...)
}

func (r *row) doc() postings.Doc {
	return postings.Doc{ID: r.docID, Group: digest(r.root), Title: r.searchTitle(), Text: r.Content}
}

func readStamp(ctx context.Context, tx *sql.Tx) (stamp string, err error) {
	err = tx.QueryRowContext(ctx, "SELECT stamp FROM state").Scan(&stamp)
	return stamp, err
}

// catchUp brings the search index up to date, or rebuilds it if fresh is set. The caller holds the lock.
func (s *Store) catchUp(ctx context.Context, fresh bool) error {
	return s.view(ctx, func(tx *sql.Tx) error {
		stamp, err := readStamp(ctx, tx)
		if err != nil {
			return err
		}
		if x, indexed, err := postings.Open(s.indexDir()); err == nil {
			if err := x.Close(); indexed == stamp && !fresh {
				return err
			}
		}
		return postings.Publish(ctx, s.indexDir(), stamp, fresh,
			func(held map[string]bool) (iter.Seq2[postings.Doc, error], []string, error) {
				missing, err := s.missingRows(ctx, tx, held, nil)
				return docs(missing), slices.Collect(maps.Keys(held)), err
			})
	})
}

// tryCatchUp is catchUp for a reader, who neither waits for the lock nor depends on the result.
func (s *Store) tryCatchUp(ctx context.Context, fresh bool) {
	lock := s.newLock()
	if locked, _ := lock.TryLock(); locked {
		_ = errors.Join(s.catchUp(ctx, fresh), lock.Unlock())
	}
}

// missingRows returns the rows, of the given projects or of all, whose ids are not in held, the set of indexed ids. It
// leaves in held the ids that have no row any more.
func (s *Store) missingRows(
	ctx context.Context, tx *sql.Tx, held map[string]bool, roots []string,
) (iter.Seq2[row, error], error) {
	statement, args := "SELECT "+docID+" FROM memories", []any(nil)
	if roots != nil {
		statement += " WHERE project IN (SELECT key FROM projects WHERE root IN (SELECT value FROM json_each(?)))"
		args = []any{list(roots).text()}
	}
	var missing []string
	for id, err := range query(ctx, tx, func(id *string) []any { return []any{id} }, statement, args...) {
		if err != nil {
			return nil, err
		}
		if !held[id] {
			missing = append(missing, id)
		}
		delete(held, id)
	}
	return s.rowsByID(ctx, tx, missing), nil
}

// rowsByID yields the rows that have the keys in some index ids. Their text may have changed since.
func (s *Store) rowsByID(ctx context.Context, tx *sql.Tx, ids []string) iter.Seq2[row, error] {
	keys := []byte("[0")
	for _, id := range ids {
		key, _, _ := strings.Cut(id, "-")
		if n, err := strconv.ParseInt(key, 10, 64); err == nil {
			keys = strconv.AppendInt(append(keys, ','), n, 10)
		}
	}
	return query(ctx, tx, (*row).columns,
		s.selectRows()+" WHERE memories.key IN (SELECT value FROM json_each(?))", string(keys)+"]")
}

func docs(sources ...iter.Seq2[row, error]) iter.Seq2[postings.Doc, error] {
	return func(yield func(postings.Doc, error) bool) {
		for _, rows := range sources {
			for r, err := range rows {
				if !yield(r.doc(), err) {
					return
				}
			}
		}
	}
}
