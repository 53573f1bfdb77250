package dsh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
	"github.com/lore/lore/internal/opencode/dsh/convert"
	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

// An Action is what a sync does with a session.
type Action string

// The actions.
const (
	Import    Action = "import"    // DSH gets a new session.
	Append    Action = "append"    // It gets new turns, or a new title.
	Unchanged Action = "unchanged" // It has everything.
	Diverged  Action = "diverged"  // It has turns that OpenCode no longer has, and is left alone.
	Busy      Action = "busy"      // DSH is using it; a later sync will append.
	Skipped   Action = "skipped"   // There is nothing to import.
	Failed    Action = "failed"
	Valid     Action = "valid" // Only from Check.
)

// Actions returns all actions, in the order of a summary.
func Actions() []Action {
	return []Action{Import, Append, Valid, Unchanged, Diverged, Busy, Skipped, Failed}
}

// A Report is the outcome of a run, or in a dry run its plan. Its counts are the sums over its sessions.
type Report struct {
	Database string         `json:"database"`
	Home     string         `json:"dsh_home,omitempty"`
	Started  time.Time      `json:"started"`
	Applied  bool           `json:"applied"`
	Found    int            `json:"found"` // Sessions in the database, before the filters.
	Actions  map[Action]int `json:"actions"`
	Counts
	Sessions []Result `json:"sessions"` // Newest first.
	Warnings []string `json:"warnings"`
	Error    string   `json:"error,omitempty"` // What cut the run short.
}

// Counts says what this run writes, and what of the whole history DSH does not get.
type Counts struct {
	Turns  int `json:"turns"`
	Events int `json:"events"`
	convert.Tally
}

// A Result is one session of a report.
type Result struct {
	ID        string    `json:"id"`
	DSHID     string    `json:"dsh_id"`
	Title     string    `json:"title"`
	Workspace string    `json:"workspace"`
	Updated   time.Time `json:"updated"`
	Action    Action    `json:"action"`
	Reason    string    `json:"reason"`
	Counts
	Warnings []string `json:"warnings"`
}

func newReport(database string, now time.Time) *Report {
	r := &Report{
		Database: database, Started: now.UTC().Truncate(time.Second), Actions: map[Action]int{},
		Counts: Counts{Tally: convert.NewTally()}, Sessions: []Result{}, Warnings: []string{},
	}
	for _, action := range Actions() {
		r.Actions[action] = 0
	}
	return r
}

func (r *Report) add(result Result) {
	r.Sessions = append(r.Sessions, result)
	r.Actions[result.Action]++
	r.Turns += result.Turns
	r.Events += result.Events
	r.Add(result.Tally)
}

func (r *Report) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func newResult(s db.Session) Result {
	const lastJSONTime = 253402300799000 // The end of the year 9999.
	return Result{
		ID: s.ID, DSHID: convert.SessionID(s.ID), Title: convert.Title(s),
		Workspace: cmp.Or(convert.Workspace(s), s.Directory),
		Updated:   time.UnixMilli(min(max(s.Updated, 0), lastJSONTime)).UTC(),
		Counts:    Counts{Tally: convert.NewTally()}, Warnings: []string{},
	}
}

func (r *Result) describe(transcript *convert.Transcript) {
	r.Tally = transcript.Tally
	if transcript.Unfinished() {
		r.Reason = reasonUnfinished
	}
}

func (r *Result) count(events []eventlog.Event) {
	r.Events = len(events)
	for _, event := range events {
		if event.Type == eventlog.TurnStart {
			r.Turns++
		}
	}
}

// upToDate reports whether the session's log now has all its finished turns.
func (r *Result) upToDate() bool {
	return r.Action == Import || r.Action == Append || r.Action == Unchanged
}

func (r *Result) skip() { r.Action, r.Reason = Skipped, cmp.Or(r.Reason, "it has no messages") }

// fail records an error as the session's own, unless the run has been interrupted.
func (r *Result) fail(ctx context.Context, err error) error {
	r.Action, r.Reason, r.Turns, r.Events = Failed, err.Error(), 0, 0
	return ctx.Err()
}

// recordSessionError records an error of the bridge that is about this session, and returns any other.
func (r *Result) recordSessionError(err error) error {
	failure, ok := errors.AsType[*bridge.SessionError](err)
	if !ok {
		return err
	}
	r.Action, r.Reason = Failed, failure.Message
	if failure.Busy {
		r.Action = Busy
	}
	return nil
}

// warn leaves the old list alone, since the ledger may share it.
func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(slices.Clip(r.Warnings), fmt.Sprintf(format, args...))
}
