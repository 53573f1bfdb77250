package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/workspace"
)

// checkOptions is the flags of the commands that run rules on a project's guidance.
type checkOptions struct {
	project projectOptions
	report  reportOptions
	only    string // Which check this command is.
	since   string

	noUserFiles bool
}

func (o *checkOptions) addFlags(cmd *cobra.Command) {
	o.project.addFlags(cmd)
	o.report.addFlags(cmd)
	cmd.Flags().StringVar(&o.since, "since", "", "keep what is new since the branch left `REF`")
	cmd.Flags().BoolVar(&o.noUserFiles, "no-user-files", false, "leave out your own files, such as the global one")
}

func (o *checkOptions) run(ctx context.Context, a *app, args []string) error {
	if err := o.report.prepare(a); err != nil {
		return err
	}
	if o.since != "" && o.report.writeBaseline != "" {
		return errors.New("--write-baseline with --since would leave the older findings out of the baseline; drop --since")
	}
	ws, err := o.project.open(a, a.dirArg(args))
	if err != nil {
		return err
	}
	result, err := check.Run(ctx, ws, check.Options{
		Only: o.only, Within: folderArg(ws, args), Since: o.since, NoUserFiles: o.noUserFiles,
	})
	if err != nil {
		return err
	}
	for _, notice := range result.Notices {
		a.warnf("%s", notice)
	}
	if result.Report, err = o.report.accept(a, result.Report); err != nil {
		return err
	}
	if err := o.print(a, ws, result); err != nil {
		return err
	}
	// Lint has a rule for what cannot be read, which a baseline or the settings may accept.
	if o.only == check.Conflicts && result.Incomplete() && o.report.failOn != "never" {
		return errFindings
	}
	return o.report.verdict(result.Report)
}

func (o *checkOptions) print(a *app, ws *workspace.Workspace, result *check.Result) error {
	switch {
	case o.only == check.Conflicts && o.report.format == "text":
		result.PrintConflicts(a.stdout)
		return nil
	case o.only == check.Conflicts && o.report.format == "json":
		return a.stdout.JSON(result.Pairs())
	}
	return o.report.write(a, ws.Root, result.Report)
}
