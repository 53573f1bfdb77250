package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/opencode/dsh"
)

func newSessionsSyncCommand(a *app, o *sessionsOptions) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sync",
		Short: "Import new sessions, and append new turns",
		Long: `Import the sessions that DSH lacks, and append the turns that have finished
since the last sync. It is a dry run until you add --apply, and running it again
never duplicates anything. A session that was rewound in OpenCode is reported as
diverged, and left alone.

Beside a running DSH, lore writes through its plugin, or refuses.

Exit codes:
  0  done, also when sessions are diverged or busy
  1  some sessions failed
  2  wrong usage, or the job could not run`,
		Example: `  lore sessions sync
  lore sessions sync --apply
  lore sessions sync --apply --workspace . --reasoning=false`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runSessionsSync(cmd.Context(), a, o) },
	}
	o.addJobFlags(cmd)
	cmd.Flags().BoolVar(&o.apply, "apply", false, "write to DSH")
	return cmd
}

func runSessionsSync(ctx context.Context, a *app, o *sessionsOptions) error {
	report, err := syncSessions(ctx, a, o)
	if report == nil || err != nil && len(report.Sessions) == 0 {
		return err
	}
	if a.json {
		err = cmp.Or(err, a.stdout.JSON(report))
	} else {
		printSessions(a, report.Sessions, dsh.Unchanged, dsh.Skipped)
		printSessionTotals(a, report)
		if err == nil && !report.Applied && report.Events > 0 {
			a.stdout.Printf("This was a dry run. Add --apply to write to DSH.\n")
		}
	}
	if warnAboutSessions(a, report); err == nil {
		o.remember(a)
	}
	if err == nil && report.Actions[dsh.Failed] > 0 {
		return errFindings
	}
	return err
}

// syncSessions runs the job, with its progress on a terminal.
func syncSessions(ctx context.Context, a *app, o *sessionsOptions) (*dsh.Report, error) {
	target, err := o.target(a)
	if err != nil {
		return nil, err
	}
	job, err := o.job(a, target)
	if err != nil {
		return nil, err
	}
	job.Waiting = func() { a.stderr.Printf("Waiting for another sync to end.\n") }
	if a.stderr.Terminal {
		job.Progress = func(done, total int) { a.stderr.Printf("\r%d of %d sessions", done, total) }
		defer a.stderr.Printf("\r%*s\r", a.stderr.Width-1, "")
	}
	return dsh.Sync(ctx, job)
}
