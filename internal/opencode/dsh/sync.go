// Package dsh syncs OpenCode's chat history into DeepSeek Harness (DSH), as native sessions.
//
// For each session, [Sync] reads the history (opencode/db), reads what DSH already has (bridge), works out the events
// between the two (convert), checks them (eventlog) and hands them to DSH (bridge). DSH's log alone decides what has
// been imported. The ledger merely saves asking again, so losing it, or a run, never duplicates anything.
package dsh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

// A Job is one sync.
type Job struct {
	Target   bridge.Target
	Settings Settings
	Filter   Filter
	Apply    bool // Without it, the same steps are taken, up to the write.
	Now      func() time.Time

	Waiting  func()                // If set, it is called when another sync has to end first.
	Progress func(done, total int) // If set, it is called after each session.
}

// A run is the state of a Job under way.
type run struct {
	Job
	report *Report
	source *db.DB
	ledger *Ledger
	logs   map[string]logFile // As they were when the run began.

	route      *bridge.Route
	client     *bridge.Client // Starting Node costs more than a sync with nothing new, so it waits until it is needed.
	connectErr error
}

// Sync brings DSH up to date. A session that fails is in the report, and does not stop the others. An error is about
// the whole run; if that had begun, the report says how far it came.
//
// Sessions are planned and written one at a time, so memory is bounded by the largest.
func Sync(ctx context.Context, job Job) (*Report, error) {
	r := &run{Job: job}
	path, err := job.Settings.database(job.Target.Env)
	if err != nil {
		return nil, err
	}
	r.route = bridge.Find(ctx, job.Target)
	if job.Apply {
		if r.route.Unsafe != nil {
			return nil, r.route.Unsafe
		}
		unlock, err := lock(ctx, job.Target.Home, job.Waiting)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	// Open the database only under the lock. Otherwise another sync could import newer turns first, and this one would
	// take the session for rewound.
	if r.source, err = db.Open(ctx, path); err != nil {
		return nil, err
	}
	defer r.source.Close()

	r.report = newReport(path, job.Now())
	r.report.Home, r.report.Applied = job.Target.Home, job.Apply
	sessions, err := selectSessions(ctx, r.source, job.Settings, job.Filter, r.report)
	if err != nil {
		return nil, err
	}
	if err := r.loadLedger(); err != nil {
		return nil, err
	}
	return r.report, r.finish(r.syncAll(ctx, sessions))
}

func (r *run) loadLedger() (err error) {
	r.ledger, err = LoadLedger(r.Target.Home)
	if errors.Is(err, errDamaged) {
		r.report.warn("%v", err)
		r.ledger, err = newLedger(), nil
	}
	return err
}

func (r *run) syncAll(ctx context.Context, sessions []db.Session) error {
	r.logs = logFiles(r.Target.Home)
	for i, session := range sessions {
		result := newResult(session)
		if err := r.syncOne(ctx, session, &result); err != nil {
			return err
		}
		r.report.add(result)
		if r.Progress != nil {
			r.Progress(i+1, len(sessions))
		}
	}
	r.rememberSizes()
	return r.publishAll(ctx)
}

// finish closes the bridge, and records the run, also one that an error cut short.
func (r *run) finish(err error) error {
	if r.client != nil {
		if closeErr := r.client.Close(); err == nil {
			err = closeErr
		}
	}
	if err != nil {
		r.report.Error = err.Error()
	}
	if !r.Apply {
		if obstacle := cmp.Or(r.route.Unsafe, r.connectErr); obstacle != nil && err == nil {
			r.report.warn("--apply would stop: %v", obstacle)
		}
		return err
	}
	r.ledger.LastRun = r.report
	if saveErr := r.ledger.save(r.Target.Home); saveErr != nil {
		return errors.Join(err, fmt.Errorf("cannot save the ledger: %w", saveErr))
	}
	return err
}

func (r *run) connect(ctx context.Context) (*bridge.Client, error) {
	if r.client == nil && r.connectErr == nil {
		r.client, r.connectErr = r.route.Connect(ctx, r.Apply)
	}
	return r.client, r.connectErr
}
