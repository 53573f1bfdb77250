package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

func newSessionsCheckCommand(a *app, o *sessionsOptions) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Convert and validate the sessions, without DSH",
		Long: `Convert each session to log formats 0, 3 and 4, and validate the results. This
needs neither DSH nor Node, and writes nothing.

Exit codes:
  0  every session converts
  1  some do not
  2  wrong usage, or there is no database`,
		Example: `  lore sessions check
  lore sessions check --db backup/opencode.db --children --limit 0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runSessionsCheck(cmd.Context(), a, o) },
	}
	o.addJobFlags(cmd)
	return cmd
}

func runSessionsCheck(ctx context.Context, a *app, o *sessionsOptions) error {
	job, err := o.job(a, bridge.Target{Env: a.env})
	if err != nil {
		return err
	}
	report, err := dsh.Check(ctx, job)
	if err != nil {
		return err
	}
	if a.json {
		err = a.stdout.JSON(report)
	} else {
		printSessions(a, report.Sessions, dsh.Valid, dsh.Skipped)
		printSessionTotals(a, report)
	}
	warnAboutSessions(a, report)
	if err == nil && report.Actions[dsh.Failed] > 0 {
		return errFindings
	}
	return err
}
