package db

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

// A Session is one conversation. Its times, like all in this package, are milliseconds since 1970.
type Session struct {
	ID        string
	Parent    string // Set when a subagent held it.
	Directory string
	Title     string
	Model     Model // Often empty: each reply names its own.
	Created   int64
	Updated   int64
	Deleted   bool // It was deleted in v2, which leaves the copy from before the upgrade in place.

	v2         bool   // It is listed in session_v2.
	busy, idle int64  // When a v2 turn last began and ended.
	rewoundTo  string // The first message that a staged rewind hides.
}

// A Model names a model at a provider.
type Model struct {
	Provider string `json:"providerID"`
	ID       string `json:"id"`
}

// Sessions returns all sessions, the most recently active first.
func (d *DB) Sessions(ctx context.Context) ([]Session, error) {
	var sessions []Session
	inV1, inV2 := map[string]bool{}, map[string]bool{}
	for _, table := range []string{"session_v2", "session"} { // An upgrade leaves a stale copy in v1's table.
		if !d.has(table + ".id") {
			continue
		}
		var model, revert []byte
		s := Session{v2: table == "session_v2"}
		query := fmt.Sprintf("SELECT coalesce(id, ''), %s, %s, %s, %s, %s, %s, %s, %s, %s FROM %s",
			d.text(table, "parent_id"), d.text(table, "directory"), d.text(table, "title"),
			d.text(table, "model"), d.text(table, "revert"), d.number(table, "time_created"),
			d.number(table, "time_updated"), d.number(table, "time_busy"), d.number(table, "time_idle"), table)
		into := []any{
			&s.ID, &s.Parent, &s.Directory, &s.Title, &model, &revert, &s.Created, &s.Updated, &s.busy, &s.idle,
		}
		err := d.each(ctx, query, nil, into, func() error {
			if !inV2[s.ID] {
				inV2[s.ID] = s.v2
				sessions = append(sessions, s.complete(model, revert))
			}
			inV1[s.ID] = !s.v2
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	markDeleted(sessions, inV1)
	slices.SortFunc(sessions, func(a, b Session) int {
		return cmp.Or(cmp.Compare(b.Updated, a.Updated), cmp.Compare(a.ID, b.ID))
	})
	return sessions, nil
}

// markDeleted finds the sessions that the upgrade must have copied, but that v2 does not list. The upgrade came after
// each session that is in both tables. One that v1 alone made later is not deleted: the user has gone back to v1.
func markDeleted(sessions []Session, inV1 map[string]bool) {
	var upgraded int64
	for _, s := range sessions {
		if s.v2 && inV1[s.ID] {
			upgraded = max(upgraded, s.Created)
		}
	}
	for i, s := range sessions {
		sessions[i].Deleted = !s.v2 && s.Created < upgraded
	}
}

func (s Session) complete(model, revert []byte) Session {
	var rewind struct{ MessageID string }
	_ = json.Unmarshal(model, &s.Model) // Both columns are mostly empty.
	_ = json.Unmarshal(revert, &rewind)
	s.rewoundTo = rewind.MessageID
	s.Updated = max(s.Updated, s.idle)
	return s
}

// text and number select a column that may be NULL, or absent from an older database.
func (d *DB) text(table, column string) string {
	if !d.has(table + "." + column) {
		return "''"
	}
	return "coalesce(" + column + ", '')"
}

func (d *DB) number(table, column string) string {
	return "CAST(" + d.text(table, column) + " AS INTEGER)"
}

// Revision returns a value that changes whenever the session or its history does. It reads no message's content.
func (d *DB) Revision(ctx context.Context, s Session) (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, s.Directory, s.Title, s.Created, s.busy, s.idle, s.rewoundTo)
	for _, table := range []string{"session_message", "session_part", "message", "part"} {
		if !d.has(table + ".session_id") {
			continue
		}
		var rows string
		err := d.tx.QueryRowContext(ctx, fmt.Sprintf(
			"SELECT coalesce(group_concat(concat_ws(' ', %s, %s, octet_length(data))), "+
				"'') FROM %s WHERE session_id = ?",
			d.text(table, "id"), d.text(table, "time_updated"), table), s.ID).Scan(&rows)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, rows)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16]), nil
}
