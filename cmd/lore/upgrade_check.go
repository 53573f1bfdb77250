package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/upgrade"
)

type upgradeCheckOptions struct {
	upgrade.Options
	report     reportOptions
	fix, apply bool
}

func newUpgradeCheckCommand(a *app) *cobra.Command {
	var o upgradeCheckOptions
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Report what OpenCode v2 would silently break",
		Long: `Report what OpenCode v2 would do differently, and without an error, when it
starts in DIR. lore reads the global and the project's setup, and runs none of
it: permission rules, config sources, agents, plugins, custom tools, language
servers, terminal settings and instruction files.

For permissions, it derives requests from your own rules and shows each that v1
and v2 answer differently. A loosened deny is an error. A clean v2 setup reports
nothing.

--fix shows the repairs that are certain, as a diff, and --apply writes them.
A fix to the rules makes v2 answer a request as v1 did, and changes the answer
to no other example.

Exit codes:
  0  no findings at or above --fail-on
  1  findings
  2  wrong usage, or the check could not run`,
		Example: `  lore upgrade check
  lore upgrade check --fix --apply
  lore upgrade check packages/api --service
  lore upgrade check --format sarif > upgrade.sarif`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, a.dirArg(args)) },
	}
	cmd.Flags().BoolVar(&o.Service, "service", false,
		"also see whether the shared service answers, without starting it")
	cmd.Flags().BoolVar(&o.fix, "fix", false, "also show the fixes that are certain")
	cmd.Flags().BoolVar(&o.apply, "apply", false, "with --fix: back the files up and write them")
	o.report.addFlags(cmd)
	return cmd
}

func (o *upgradeCheckOptions) prepare(a *app) error {
	switch err := o.report.prepare(a); {
	case err != nil:
		return err
	case o.apply && !o.fix:
		return errors.New("--apply writes the fixes of --fix; give both")
	case o.fix && o.report.format != "text" && o.report.format != "json":
		return fmt.Errorf("--fix prints as text or JSON, and not as %s", o.report.format)
	}
	return nil
}

func (o *upgradeCheckOptions) run(ctx context.Context, a *app, dir string) (err error) {
	if err := o.prepare(a); err != nil {
		return err
	}
	env := a.env
	env.Dir = dir
	var fixes []*upgrade.Fix
	if o.fix {
		if fixes, err = o.fixSetup(ctx, env); err != nil {
			return err
		}
	}
	result, err := upgrade.Check(ctx, env, o.Options)
	if err != nil {
		return err
	}
	if result.Service != "" {
		w := a.stderr // The other formats have no place for good news.
		if o.report.format == "text" {
			w = a.stdout
		}
		w.Wrap("", result.Service)
	}
	if o.report.format != "text" && !o.fix {
		return o.report.print(a, result.Root, result.Report)
	}
	open, err := o.report.accept(a, result.Report)
	switch {
	case err != nil:
	case o.report.format == "text":
		printUpgradeGroups(a.stdout, result.Groups(open.Findings))
		if a.stdout.Wrap("", open.Summary()); o.fix {
			o.printFixes(a.stdout, viewFixes(result.Root, fixes))
		}
	default:
		err = a.stdout.JSON(map[string]any{
			"findings": append([]report.Finding{}, open.Findings...),
			"fixes":    viewFixes(result.Root, fixes), "applied": o.apply,
		})
	}
	return cmp.Or(err, o.report.verdict(open))
}
