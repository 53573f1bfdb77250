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
		Long: `Check the project's guidance against the project. The rules are:
  stale     a path, script or target that is gone, or the wrong package manager
  cut-off   text past an agent's size cap, or past token_budget in .lore.yaml
  unseen    a file that never loads, a broken link or include, a UTF-16 file
  repeated  a rule that an agent reads twice
  secret    a key or password
A DIR below the project's root keeps the guidance that applies there or deeper.

Exit codes: 0 done; 1 findings at or above --fail-on; 2 wrong usage, or the job
could not run.`,
		Example: `  lore lint
  lore lint --agent all --format github --baseline .lore-baseline.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlags(cmd)
	return cmd
}
