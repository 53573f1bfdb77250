package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/check"
)

func newConflictsCommand(a *app) *cobra.Command {
	o := checkOptions{only: check.Conflicts}
	var explained string
	cmd := &cobra.Command{
		Use:   "conflicts [DIR]",
		Short: "Find contradictions in the guidance that loads together",
		Long: `Find the statements that load together and cannot both be followed: one forbids
what the other requires, they pick rival tools or styles, they give a setting
two values, or one instructs a forbidden command. It reports only what the words
show; "lore review" finds paraphrase. A DIR below the project's root keeps the
conflicts that apply there or deeper.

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
  lore conflicts --explain web/AGENTS.md:12
  lore conflicts --write-baseline .lore-baseline.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if explained != "" {
				return explainConflicts(cmd.Context(), a, o, a.dirArg(args), explained)
			}
			return o.run(cmd.Context(), a, args)
		},
	}
	o.addFlags(cmd)
	cmd.Flags().StringVar(&explained, "explain", "", "show how the statement at `PATH:LINE` is read")
	return cmd
}

func explainConflicts(ctx context.Context, a *app, o checkOptions, dir, at string) error {
	colon := strings.LastIndexByte(at, ':')
	line, err := strconv.Atoi(at[colon+1:])
	if err != nil || colon < 1 || line < 1 {
		return fmt.Errorf("--explain takes PATH:LINE, such as AGENTS.md:12, and not %q", at)
	}
	ws, err := o.project.open(a, dir)
	if err != nil {
		return err
	}
	name := ws.NameOf(at[:colon])
	explanations, err := check.Explain(ctx, ws, check.Options{NoUserFiles: o.noUserFiles}, name, line)
	switch {
	case err != nil:
		return err
	case a.json || o.report.format == "json":
		return a.stdout.JSON(explanations)
	}
	explanations.Print(a.stdout)
	return nil
}
