package dsh

import (
	"context"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/convert"
	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

// Check converts and validates each session of the job in every format, as for a first import. It needs no DSH, and
// writes nothing. The counts are those of format 0.
func Check(ctx context.Context, job Job) (*Report, error) {
	path, err := job.Settings.database(job.Target.Env)
	if err != nil {
		return nil, err
	}
	source, err := db.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	report := newReport(path, job.Now())
	sessions, err := selectSessions(ctx, source, job.Settings, job.Filter, report)
	if err != nil {
		return nil, err
	}
	for _, session := range sessions {
		result := newResult(session)
		if err := checkOne(ctx, source, session, job.Settings.options(), &result); err != nil {
			if err := result.fail(ctx, err); err != nil {
				return nil, err
			}
		}
		report.add(result)
	}
	return report, nil
}

func checkOne(ctx context.Context, source *db.DB, session db.Session, options convert.Options, result *Result) error {
	history, err := source.History(ctx, session)
	if err != nil {
		return err
	}
	transcript := convert.Prepare(session, history, options)
	result.describe(transcript)
	if transcript.Empty() {
		result.skip()
		return nil
	}
	for _, format := range eventlog.Formats() {
		p, err := newPlan(transcript, format, nil, "")
		if err != nil {
			return err
		}
		if format == 0 {
			result.count(p.events)
		}
	}
	result.Action = Valid
	return nil
}
