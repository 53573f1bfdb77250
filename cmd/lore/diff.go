package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/change"
)

func newDiffCommand(a *app) *cobra.Command {
	var project projectOptions
	format := "text"
	cmd := &cobra.Command{
		Use:   "diff [REF]",
		Short: "Show what a change to the guidance does to agents",
		Long: `Compare the project's guidance with what it was where the branch left REF, HEAD
by default. Uncommitted changes count. It shows bans that are lifted or
reversed, files that start or stop loading, tokens, new and resolved findings,
and every statement that is added, removed, changed or moved. Rewrapping a
paragraph is no change.

Exit codes: 0 done; 2 wrong usage, or the job could not run.`,
		Example: `  lore diff
  lore diff origin/main --format markdown`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.json && format == "markdown" {
				return fmt.Errorf("--json and --format %s ask for two formats; drop one", format)
			}
			ws, err := project.open(a, a.env.Dir)
			if err != nil {
				return err
			}
			diff, err := change.Since(cmd.Context(), ws, append(args, "HEAD")[0])
			if err != nil {
				return err
			}
			for _, notice := range diff.Notices {
				if notice.Incomplete {
					a.warnf("%s", notice)
				}
			}
			switch {
			case a.json || format == "json":
				return a.stdout.JSON(diff)
			case format == "markdown":
				diff.Markdown(a.stdout)
			default:
				diff.Text(a.stdout)
			}
			return nil
		},
	}
	project.addFlagsForAll(cmd)
	addChoiceFlag(cmd, &format, "format", "print as", "text", "json", "markdown")
	return cmd
}
