package main

import (
	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/check"
)

func newConflictsCommand(a *app) *cobra.Command {
	o := checkOptions{only: check.Conflicts}
	cmd := &cobra.Command{
		Use:   "conflicts [DIR]",
		Short: "Find contradictions in the guidance that loads together",
		Long: `Find the statements that load together and cannot both be followed: one forbids
what the other requires, they pick rival tools or styles, they give a setting
two values, or one instructs a forbidden command. A DIR below the project's root
keeps the conflicts that apply there or deeper.

A certain conflict is an error. A likely one is a warning, as is one with your
own files or, under --agent all, between two agents. A disagreement that the
text says is meant is listed as an override, and never fails. To accept a
statement, put <!-- lore-ignore --> on its line.

Exit codes:
  0  no conflict at or above --fail-on
  1  such conflicts, or a file of the project could not be read
  2  wrong usage, or the check could not run`,
		Example: `  lore conflicts
  lore conflicts --agent all --since origin/main --format github
  lore conflicts --write-baseline .lore-baseline.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlags(cmd)
	return cmd
}
