package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/fix"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/workspace"
)

// checkOptions is the flags of the commands that run rules on a project's guidance.
type checkOptions struct {
	project projectOptions
	report  reportOptions
	only    string // Which check this command is, or "" for both.
	since   string

	noUserFiles, fix, apply bool
}

// checked is one project, and what a check has found in it.
type checked struct {
	name    string // Its path from the working directory, if it is one of several.
	ws      *workspace.Workspace
	options check.Options
	result  *check.Result
	plan    *fix.Plan // With --fix.
}

// named returns one of the project's reports as it stands in the whole.
func (c *checked) named(r report.Report) report.Report {
	if c.name == "" {
		return r
	}
	return r.In(c.name)
}

func (o *checkOptions) addFlags(cmd *cobra.Command) {
	o.project.addFlags(cmd)
	o.report.addFlags(cmd)
	cmd.Flags().StringVar(&o.since, "since", "", "keep what is new since the branch left `REF`")
	cmd.Flags().BoolVar(&o.noUserFiles, "no-user-files", false, "leave out your own files, such as the global one")
	if o.only != check.Conflicts {
		cmd.Flags().BoolVar(&o.fix, "fix", false, "also show the fixes that are certain, as a diff")
		cmd.Flags().BoolVar(&o.apply, "apply", false, "with --fix, write them")
	}
}

func (o *checkOptions) prepare(a *app) error {
	switch {
	case o.since != "" && o.report.writeBaseline != "":
		return errors.New(
			"--write-baseline with --since would leave the older findings out of the baseline; drop --since")
	case o.apply && !o.fix:
		return errors.New("--apply writes the fixes of --fix; give both")
	}
	return o.report.prepare(a)
}

func (o *checkOptions) run(ctx context.Context, a *app, args []string) error {
	if err := o.prepare(a); err != nil {
		return err
	}
	var projects []*checked
	var reports []report.Report
	for i := range max(len(args), 1) {
		c, err := o.checkProject(ctx, a, args[i:], len(args) > 1)
		if err != nil {
			return err
		}
		projects, reports = append(projects, c), append(reports, c.named(c.result.Report))
	}
	result, root := projects[0].result, projects[0].ws.Root
	if len(projects) > 1 {
		result, root = &check.Result{Report: report.Join(reports)}, host.RealPath(a.env.Dir)
	}
	var err error
	if result.Report, err = o.report.accept(a, result.Report); err != nil {
		return err
	}
	if err := o.print(a, root, result); err != nil {
		return err
	}
	// Lint has a rule for what cannot be read, which a baseline or the settings may accept.
	if o.fix && !o.printFixes(a, projects) ||
		o.only == check.Conflicts && result.Incomplete() && o.report.failOn != "never" {
		return errFindings
	}
	return o.report.verdict(result.Report)
}

// checkProject checks the project of the first argument, or with none the one here.
func (o *checkOptions) checkProject(ctx context.Context, a *app, args []string, oneOfSeveral bool) (*checked, error) {
	ws, err := o.project.open(a, a.dirArg(args))
	if err != nil {
		return nil, err
	}
	c := &checked{
		ws:      ws,
		options: check.Options{Only: o.only, Within: folderArg(ws, args), Since: o.since, NoUserFiles: o.noUserFiles},
	}
	prefix := ""
	if oneOfSeveral {
		name, _ := filepath.Rel(host.RealPath(a.env.Dir), ws.Root) // It fails only across drives.
		c.name = filepath.ToSlash(cmp.Or(name, ws.Root))
		prefix = c.name + ": "
	}
	if c.result, err = check.Run(ctx, ws, c.options); err == nil && o.fix {
		err = o.fixProject(ctx, a, c)
	}
	if err != nil {
		return nil, fmt.Errorf("%s%w", prefix, err)
	}
	for _, notice := range c.result.Notices {
		a.warnf("%s%s", prefix, notice)
	}
	return c, nil
}

func (o *checkOptions) print(a *app, root string, result *check.Result) error {
	switch {
	case o.only == check.Conflicts && o.report.format == "text":
		result.PrintConflicts(a.stdout)
		return nil
	case o.only == check.Conflicts && o.report.format == "json":
		return a.stdout.JSON(result.Pairs())
	}
	return o.report.write(a, root, result.Report)
}
