package main

import (
	"github.com/spf13/cobra"
)

func newCheckCommand(a *app) *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check [DIR...]",
		Short: "Run every rule of conflicts and lint, in one pass",
		Long: `Check the guidance against itself, against the code, and for what never reaches
an agent. This is "lore conflicts" and "lore lint" in one pass. With several
DIRs, paths start at the working directory, and the report ends with each
project's counts by rule.

Exit codes: 0 done; 1 findings at or above --fail-on; 2 wrong usage, or the job
could not run.`,
		Example: `  lore check --agent all
  lore check --since origin/main --format github
  lore check --fix --apply
  lore check services/*`,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlags(cmd)
	return cmd
}
