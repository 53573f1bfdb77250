package db

import (
	"context"
	"slices"
)

// A History is all the rows of a session. Turns, Unfinished and Rewound follow each other, and hold each row once.
type History struct {
	Turns      []Turn // They are over, so their rows no longer change.
	Unfinished []Row  // The turn that is running, or that a crash cut off.
	Rewound    []Row  // What a staged rewind hides, and the next prompt will delete.

	// Dropped holds the ids of the v1 messages that the upgrade to v2 merged or left out.
	Dropped map[string]bool
}

// A Turn is a prompt and all that it caused. Some hold only notices.
type Turn []Row

// Failure returns why the turn ended early, or nil.
func (t Turn) Failure() *Failure {
	for _, row := range slices.Backward(t) {
		if row.Type == Idle || row.Type == Assistant {
			return row.Failure
		}
	}
	return nil
}

// History reads a session's rows. An error is about this session alone.
func (d *DB) History(ctx context.Context, s Session) (History, error) {
	rows, dropped, err := d.rows(ctx, s)
	if err != nil {
		return History{}, err
	}
	h := split(s, rows)
	h.Dropped = dropped
	return h, nil
}

// rows reads the layout that the session is listed in, or the other one if that has nothing.
func (d *DB) rows(ctx context.Context, s Session) (rows []Row, dropped map[string]bool, err error) {
	if !s.v2 {
		if rows, err = d.readV1(ctx, s.ID); err != nil || len(rows) > 0 {
			return rows, nil, err
		}
	}
	if rows, err = d.readV2(ctx, s.ID); err != nil {
		return nil, nil, err
	}
	if len(rows) == 0 {
		rows, err = d.readV1(ctx, s.ID)
		return rows, nil, err
	}
	dropped, err = d.traceUpgrade(ctx, s.ID, rows)
	return rows, dropped, err
}

// traceUpgrade marks the rows that came from v1, whose messages an upgrade leaves behind, and returns the ids that did
// not come along. A rewind deletes from the end, so a missing id counts only if a later one survives, or if it is a
// compaction's answer, which the upgrade always merges into the message before.
func (d *DB) traceUpgrade(ctx context.Context, session string, rows []Row) (map[string]bool, error) {
	if !d.has("message.id") {
		return nil, nil
	}
	byID := make(map[string]*Row, len(rows))
	for i := range rows {
		byID[rows[i].ID] = &rows[i]
	}
	var id string
	var missing []string
	var previous *Row
	dropped := map[string]bool{}
	return dropped, d.each(ctx, "SELECT id FROM message WHERE session_id = ? ORDER BY time_created, id",
		[]any{session}, []any{&id}, func() error {
			row := byID[id]
			switch {
			case row != nil:
				row.fromV1 = true
				for _, id := range missing {
					dropped[id] = true
				}
				missing = nil
			case previous != nil && previous.Type == compaction:
				dropped[id] = true
			default:
				missing = append(missing, id)
			}
			previous = row
			return nil
		})
}

// split cuts rows into turns. In v2 an idle row ends one. v1 wrote none, so there the next prompt does.
func split(s Session, rows []Row) (h History) {
	if at := slices.IndexFunc(rows, func(r Row) bool { return r.ID == s.rewoundTo }); at >= 0 {
		rows, h.Rewound = rows[:at], rows[at:]
	}
	neverRanInV2 := s.busy == 0 && !slices.ContainsFunc(rows, func(r Row) bool { return r.Type == Idle })
	start, settled := 0, 0 // Where the current turn starts, and how many turns are known to be over.
	var last *Row          // The current turn's latest message.
	for i := range rows {
		row := &rows[i]
		if row.Type == User && last != nil && (last.fromV1 || neverRanInV2) {
			h.Turns, start = append(h.Turns, rows[start:i]), i
			if last.isFinal() {
				settled = len(h.Turns)
			}
		}
		switch row.Type {
		case Idle:
			h.Turns, start, last = append(h.Turns, rows[start:i+1]), i+1, nil
			settled = len(h.Turns)
		case Assistant:
			// A reply shows that the turns before are over, even one that a crash cut off. A prompt does not: it may be
			// waiting in the queue.
			last, settled = row, len(h.Turns)
		case User:
			last = row
		}
	}
	if start < len(rows) {
		h.Turns = append(h.Turns, rows[start:])
		if last == nil || last.isFinal() && s.busy <= s.idle {
			settled = len(h.Turns)
		}
	}
	h.Turns, h.Unfinished = h.Turns[:settled], slices.Concat(h.Turns[settled:]...)
	return h
}

func (r Row) isMessage() bool { return r.Type == User || r.Type == Assistant }

// isFinal reports whether the row is a reply that no other will follow.
func (r Row) isFinal() bool {
	return r.Type == Assistant && r.completed && (r.finish != "tool-calls" || r.Failure != nil)
}
