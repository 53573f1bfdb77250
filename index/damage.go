package index

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strconv"
	"sync"
)

// SQLite checks its own structure, but not the bytes of a value. So each memory carries a digest of its columns, and
// each project a seal over its own and the number of its memories. Whatever is read is compared with them.

const guideKind = "guide"

var errBadProject = errors.New("the list of its projects does not add up")

// A damageLog is what reads have found so far.
type damageLog struct {
	mutex sync.Mutex
	rows  map[int64]bool // The keys of those that are damaged.
	lost  map[string]int // How many rows each project lacks.
}

// Damaged returns how many memories the store has left out of its answers so far, because their rows are damaged or
// lost. A [Store.Put] of a project that was loaded from the same store mends that project.
func (s *Store) Damaged() int {
	s.damage.mutex.Lock()
	defer s.damage.mutex.Unlock()
	count := len(s.damage.rows)
	for _, missing := range s.damage.lost {
		count += missing
	}
	return count
}

// rowDigest hashes all the columns of a memory's row. It is part of the format, so it must never change.
func (m *Memory) rowDigest(root, textDigest string) string {
	return digest(root, textDigest, m.ID, m.Kind, m.Type, m.Reason, m.Title, m.Content,
		m.Path, strconv.Itoa(m.StartLine), strconv.Itoa(m.EndLine), list(m.Headings).text(),
		m.Scope, list(m.AppliesTo).text(), m.Activation, strconv.Itoa(m.Order), list(m.Agents).text())
}

// intact reports whether a row is as it was written, and notes it if not. A project that format 1 wrote is taken on
// trust until its next import.
func (s *Store) intact(r *row) bool {
	if !r.sealed {
		r.Kind = cmp.Or(r.Kind, guideKind)
	} else if r.storedDigest != r.rowDigest(r.root, r.textDigest) {
		s.noteDamaged(r.key)
		return false
	}
	return true
}

func (s *Store) noteDamaged(key int64) {
	s.damage.mutex.Lock()
	defer s.damage.mutex.Unlock()
	s.damage.rows[key] = true
}

// A storedProject is a row of the table projects.
type storedProject struct {
	Project
	key  int64
	size int    // How many memories it has.
	seal string // Empty in a row that format 1 wrote.
}

func (p *storedProject) sealed() string {
	return digest(strconv.FormatInt(p.key, 10), p.Root, p.Origin, p.RootCommit, strconv.Itoa(p.size))
}

func (s *Store) storedProjects(ctx context.Context, tx *sql.Tx) ([]storedProject, error) {
	added := "size, seal"
	if s.version == 1 {
		added = "0, ''"
	}
	projects, err := collect(query(ctx, tx,
		func(p *storedProject) []any {
			return []any{&p.key, &p.Root, &p.Origin, &p.RootCommit, &p.size, &p.seal}
		},
		"SELECT key, root, origin, root_commit, "+added+" FROM projects NOT INDEXED ORDER BY root"))
	for _, p := range projects {
		if p.seal != p.sealed() && (p.seal != "" || p.size != 0) {
			return nil, errBadProject
		}
	}
	return projects, err
}

func (s *Store) noteLost(p storedProject, found int) {
	s.damage.mutex.Lock()
	defer s.damage.mutex.Unlock()
	s.damage.lost[p.Root] = max(0, p.size-found)
}
