package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/opencode/upgrade"
)

type upgradeCheckOptions struct {
	upgrade.Options
	report reportOptions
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

Exit codes:
  0  no findings at or above --fail-on
  1  findings
  2  wrong usage, or the check could not run`,
		Example: `  lore upgrade check
  lore upgrade check packages/api --service
  lore upgrade check --format sarif > upgrade.sarif`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, a.dirArg(args)) },
	}
	cmd.Flags().BoolVar(&o.Service, "service", false, "also see whether the shared service answers, without starting it")
	o.report.addFlags(cmd)
	return cmd
}

func (o *upgradeCheckOptions) run(ctx context.Context, a *app, dir string) error {
	if err := o.report.prepare(a); err != nil {
		return err
	}
	env := a.env
	env.Dir = dir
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
	return o.report.print(a, result.Root, result.Report)
}
