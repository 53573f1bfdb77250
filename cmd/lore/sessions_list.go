package main

import "github.com/spf13/cobra"

func newSessionsListCommand(a *app, o *sessionsOptions) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Show each session, its workspace and what a sync would do",
		Long: `Show each OpenCode session under its workspace, newest first, with what a sync
would do: import, append, or nothing because the session is unchanged, diverged,
busy, skipped or failed. Nothing is written.

Exit codes:
  0  done
  2  wrong usage, or the job could not run`,
		Example: `  lore sessions list
  lore sessions list --workspace . --children --limit 0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := syncSessions(cmd.Context(), a, o)
			if err != nil {
				return err
			}
			defer warnAboutSessions(a, report)
			if a.json {
				return a.stdout.JSON(report)
			}
			printSessions(a, report.Sessions)
			printSessionTotals(a, report)
			return nil
		},
	}
	o.addJobFlags(cmd)
	return cmd
}
