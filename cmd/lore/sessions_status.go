package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/dsh"
)

func newSessionsStatusCommand(a *app, o *sessionsOptions) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the ledger and the last run's report",
		Long: `Show the sessions that have been synced into DSH, and the report of the last run
with --apply, whether it was yours or the plugin's. Only the ledger is read.

Exit codes:
  0  done
  2  wrong usage, or the ledger cannot be read`,
		Example: `  lore sessions status
  lore sessions status --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return runSessionsStatus(a, o) },
	}
}

type ledgerSession struct {
	ID string `json:"id"`
	dsh.Entry
}

func runSessionsStatus(a *app, o *sessionsOptions) error {
	target, err := o.target(a)
	if err != nil {
		return err
	}
	ledger, err := dsh.LoadLedger(target.Home)
	if err != nil {
		return err
	}
	sessions := []ledgerSession{}
	for _, id := range slices.Sorted(maps.Keys(ledger.Sessions)) { // OpenCode's ids count down, so the newest is first.
		sessions = append(sessions, ledgerSession{id, ledger.Sessions[id]})
	}
	path := dsh.LedgerPath(target.Home)
	switch {
	case a.json:
		return a.stdout.JSON(map[string]any{"ledger": path, "sessions": sessions, "last_run": ledger.LastRun})
	case ledger.LastRun == nil:
		a.stdout.Wrap("", "Nothing has been synced into "+a.env.Tilde(target.Home)+` yet. Run "lore sessions sync".`)
		return nil
	}

	a.stdout.Printf("Ledger %s: %s\n\n", a.env.Tilde(path), term.Count(len(sessions), "session"))
	var rows []dsh.Result
	for _, s := range sessions {
		row := dsh.Result{
			ID: s.ID, Title: cmp.Or(s.Title, s.DSHID), Workspace: s.Workspace, Action: "synced", Counts: s.Counts,
		}
		if s.Diverged {
			row.Action, row.Reason = dsh.Diverged, s.Reason
		}
		rows = append(rows, row)
	}
	printSessions(a, rows)

	last := ledger.LastRun
	a.stdout.Printf("Last run: %s, from %s\n\n", last.Started.In(a.now().Location()).Format("2006-01-02 15:04"),
		a.env.Tilde(last.Database))
	printSessions(a, last.Sessions, dsh.Unchanged, dsh.Skipped)
	printSessionTotals(a, last)
	if last.Error != "" {
		a.stdout.Wrap(term.Red("It was cut short: "), last.Error)
	}
	warnAboutSessions(a, last)
	return nil
}
