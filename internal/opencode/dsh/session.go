package dsh

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
	"github.com/lore/lore/internal/opencode/dsh/convert"
	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

const reasonUnfinished = "its last turn has not finished"

// A plan is what one session needs.
type plan struct {
	header eventlog.Header
	log    eventlog.State // What DSH has.
	events []eventlog.Event
}

// syncOne fills in a session's result. It returns only an error that must end the run.
func (r *run) syncOne(ctx context.Context, session db.Session, result *Result) error {
	if session.Deleted && len(r.Filter.IDs) == 0 {
		result.Action = Skipped
		result.Reason = "it was deleted after OpenCode's upgrade; --session imports it all the same"
		return nil
	}
	revision, err := r.revision(ctx, session)
	if err != nil {
		return result.fail(ctx, err)
	}
	known := r.ledger.Sessions[session.ID]
	file, onDisk := r.logs[result.DSHID]
	if onDisk && known.LogBytes == file.bytes && known.Revision == revision {
		known.recall(result)
		return nil
	}

	history, err := r.source.History(ctx, session)
	if err != nil {
		return result.fail(ctx, err)
	}
	transcript := convert.Prepare(session, history, r.Settings.options())
	result.describe(transcript)
	if transcript.Empty() && !onDisk {
		result.skip()
		return nil
	}

	format, stored, err := r.readLog(ctx, result.DSHID)
	if err != nil {
		return result.recordSessionError(err)
	}
	p, err := newPlan(transcript, format, stored, known.Title)
	result.Workspace = p.header.Cwd
	r.warnAbout(session, p, result)
	_, diverged := errors.AsType[*convert.DivergedError](err)
	switch {
	case diverged:
		result.Action, result.Reason = Diverged, err.Error()
	case errors.Is(err, convert.ErrInTurn):
		result.Action, result.Reason = Busy, err.Error()
		return nil
	case err != nil:
		return result.fail(ctx, err)
	default:
		if err := r.write(ctx, p, result); err != nil {
			return result.recordSessionError(err)
		}
	}
	r.remember(session, revision, p, *result)
	return nil
}

// revision changes whenever the session would convert to something else.
func (r *run) revision(ctx context.Context, session db.Session) (string, error) {
	revision, err := r.source.Revision(ctx, session)
	options := sha256.Sum256(fmt.Append(nil, r.Settings.options()))
	return fmt.Sprintf("%s-%x", revision, options[:4]), err
}

// readLog returns the format that DSH writes, and the session's log if DSH has one. A dry run goes as far as it can
// without DSH: it needs none to plan a new log.
func (r *run) readLog(ctx context.Context, id string) (eventlog.Format, *bridge.Log, error) {
	client, err := r.connect(ctx)
	if err == nil {
		stored, err := client.Read(ctx, id)
		return client.Format, stored, err
	}
	_, unknownFormat := errors.AsType[*bridge.FormatError](err)
	switch {
	case r.Apply || unknownFormat || ctx.Err() != nil:
		return 0, nil, err
	case r.logs[id].folder != "":
		return 0, nil, &bridge.SessionError{Message: "DSH is needed to read its log, and cannot be reached"}
	}
	return 0, nil, nil
}

func newPlan(
	transcript *convert.Transcript, format eventlog.Format, stored *bridge.Log, previousTitle string,
) (p plan, err error) {
	p.header = transcript.Header(format)
	if stored != nil {
		p.header = stored.Header
		if p.log, err = eventlog.Scan(stored.Events); err != nil {
			return p, fmt.Errorf("its log in DSH is damaged: %w", err)
		}
	}
	p.events, err = transcript.Events(p.header, p.log, previousTitle)
	return p, err
}

func (r *run) write(ctx context.Context, p plan, result *Result) error {
	if len(p.events) == 0 {
		result.Action = Unchanged
		return nil
	}
	if r.Apply {
		if err := r.client.Write(ctx, p.header, p.events); err != nil {
			return err
		}
	}
	result.Action = Import
	if p.log.Events > 0 {
		result.Action = Append
	}
	result.count(p.events)
	return nil
}

func (r *run) warnAbout(session db.Session, p plan, result *Result) {
	switch now := convert.Workspace(session); {
	case now == "":
		result.warn("its directory %q is not an absolute path on this system, so it has no workspace",
			session.Directory)
	case now != p.header.Cwd:
		result.warn("it has moved to %s in OpenCode; DSH cannot move a session, so it stays where it was", now)
	}
	if p.header.Version >= 3 && len(p.log.Messages) > 0 && !p.log.SystemHead {
		result.warn("its log has no system message at its head, so DSH will refuse it once it is continued there; "+
			"to import it afresh, quit DSH, move %s away, and sync again",
			cmp.Or(r.logs[result.DSHID].folder, "its log"))
	}
}

// remember notes in the ledger that the log is up to date with this revision of the session.
func (r *run) remember(session db.Session, revision string, p plan, result Result) {
	entry := r.ledger.Sessions[session.ID]
	if result.Action == Import {
		entry = Entry{}
	}
	if len(p.events) > 0 {
		entry.Titled = false
	}
	if entry.Diverged = result.Action == Diverged; !entry.Diverged {
		entry.Title, entry.Synced = convert.Title(session), r.report.Started
	}
	entry.DSHID, entry.Workspace, entry.Revision = result.DSHID, result.Workspace, revision
	entry.Turns, entry.Events = p.log.Turns+result.Turns, p.log.Events+result.Events
	entry.Reason, entry.Tally, entry.Warnings = result.Reason, result.Tally, result.Warnings
	r.ledger.Sessions[session.ID] = entry
}

// rememberSizes completes the entries of this run, now that their logs are written.
func (r *run) rememberSizes() {
	logs := logFiles(r.Target.Home)
	for _, result := range r.report.Sessions {
		if result.upToDate() || result.Action == Diverged {
			entry := r.ledger.Sessions[result.ID]
			entry.LogBytes = logs[result.DSHID].bytes
			r.ledger.Sessions[result.ID] = entry
		}
	}
}
