package main

import (
	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/check"
)

func newLintCommand(a *app) *cobra.Command {
	o := checkOptions{only: check.Lint}
	cmd := &cobra.Command{
		Use:   "lint [DIR]",
		Short: "Find guidance that is stale, cut off, unseen, repeated or secret",
		Long: `Check the project's guidance:
  against the code  stale, version, tool, symbol, anchor, count
  for its arrival   cut-off, near-cap, unseen, unreached, dead-rule, skill,
                    note-index
  as text           drift, repeated, merge-marker, invisible, home-path, secret
Each is a rule that "severity" in .lore.yaml can set to error, warning or off.
A DIR below the project's root keeps the guidance that applies there or deeper.

Exit codes: 0 done; 1 findings at or above --fail-on; 2 wrong usage, or the job
could not run.`,
		Example: `  lore lint
  lore lint --fix --apply
  lore lint --agent all --format github --baseline .lore-baseline.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlags(cmd)
	return cmd
}
