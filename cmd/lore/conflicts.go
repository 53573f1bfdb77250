package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/gate"
)

type conflictsOptions struct {
	project projectOptions
	report  reportOptions
	since   string
}

func newConflictsCommand(a *app) *cobra.Command {
	var opts conflictsOptions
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
		RunE: func(cmd *cobra.Command, args []string) error {
			return runConflicts(cmd.Context(), a, opts, args)
		},
	}
	opts.project.addFlags(cmd)
	opts.report.addFlags(cmd)
	cmd.Flags().StringVar(&opts.since, "since", "", "keep what is new since the branch left `REF`")
	return cmd
}

func runConflicts(ctx context.Context, a *app, opts conflictsOptions, args []string) error {
	if err := opts.report.prepare(a); err != nil {
		return err
	}
	if opts.since != "" && opts.report.writeBaseline != "" {
		return errors.New("--write-baseline with --since would leave the older conflicts out of the baseline; drop --since")
	}
	project, err := opts.project.open(a, a.dirArg(args))
	if err != nil {
		return err
	}
	check, err := checkProject(ctx, a, project)
	if err != nil {
		return err
	}
	check.Within(folderArg(project, args))
	if opts.since != "" {
		if err := check.Since(ctx, a.env, opts.since); err != nil {
			return err
		}
	}
	if err := printConflicts(a, opts.report, project.Root, check); err != nil {
		return err
	}
	if len(check.Failures) > 0 && opts.report.failOn != "never" {
		return errFindings
	}
	return nil
}

// checkProject finds the project's conflicts, and warns of all that it could not look at.
func checkProject(ctx context.Context, a *app, project *discover.Project) (*gate.Check, error) {
	guidance, err := project.Scan(ctx)
	if err != nil {
		return nil, err
	}
	check, err := gate.Run(ctx, project.Root, guidance.Files, nil)
	if err != nil {
		return nil, err
	}
	for _, folder := range guidance.Unreadable {
		check.Failures = append(check.Failures, folder+" was not checked: the folder cannot be read; exclude it in .lore.yaml")
	}
	for _, broken := range guidance.Broken {
		if broken.Line == 0 {
			a.warnf("%s was not checked: %s", broken.Name, broken.Message)
		}
	}
	for _, folder := range guidance.Nested {
		a.warnf("%s was not checked: it is a project of its own", folder)
	}
	for _, warnings := range [][]string{guidance.Warnings, check.Warnings, check.Failures} {
		for _, warning := range warnings {
			a.warnf("%s", warning)
		}
	}
	if len(guidance.Files) == 0 && len(guidance.Unseen) > 0 {
		a.warnf("this agent loads no file here, and passes over %s; try --agent all", guidance.Unseen[0].Name)
	}
	return check, nil
}

func printConflicts(a *app, opts reportOptions, root string, check *gate.Check) error {
	findings, err := opts.accept(a, gate.Report(check.Result))
	if err != nil {
		return err
	}
	open := map[string]bool{}
	for _, finding := range findings.Findings {
		open[finding.ID] = true
	}
	check.Conflicts = slices.DeleteFunc(check.Conflicts, func(c conflicts.Conflict) bool { return !open[c.ID] })

	switch opts.format {
	case "text":
		gate.Print(a.stdout, check.Result)
		check.Summary(a.stdout, findings)
	case "json":
		err = a.stdout.JSON(check.Result)
	default:
		err = opts.write(a, root, findings)
	}
	if err != nil {
		return err
	}
	return opts.verdict(findings)
}
