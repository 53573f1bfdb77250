package main

import (
	"context"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/mnemo"
)

type importOptions struct {
	readOptions
	apply       bool
	to, project string
}

// readOptions is the flags that choose which of a project's memories to import or export.
type readOptions struct {
	projectOptions
	ingest.Options
}

func (o *readOptions) addFlags(cmd *cobra.Command) {
	o.projectOptions.addFlags(cmd)
	addTypeFlag(cmd, &o.Type)
	cmd.Flags().BoolVar(&o.Global, "global", false, "include your own files, outside the project")
}

// read reads the project's guidance, and warns of whatever had to be redacted or left out.
func (o *readOptions) read(ctx context.Context, a *app, args []string) (*ingest.Reading, error) {
	project, err := o.open(a, a.dirArg(args))
	if err != nil {
		return nil, err
	}
	o.Within = folderArg(project, args)
	reading, err := ingest.Read(ctx, project, o.Options)
	if err != nil {
		return nil, err
	}
	for _, warning := range reading.Warnings() {
		a.warnf("%s", warning)
	}
	for _, failure := range reading.Failures() {
		a.stderr.Wrap(term.Red("error: "), failure)
	}
	return reading, nil
}

func newImportCommand(a *app) *cobra.Command {
	var o importOptions
	cmd := &cobra.Command{
		Use:   "import [DIR]",
		Short: "Turn the project's guidance into memories",
		Long: `Turn the project's guidance into typed memories, and show its contradictions.
This is a dry run until --apply. An import is a sync: run it again after an
edit, and only what changed is touched. A DIR below the project's root keeps the
guidance that applies there or deeper.

Exit codes: 0 done, with or without conflicts; 1 a file could not be read, and
keeps its stored memories; 2 wrong usage, or the job could not run.`,
		Example: `  lore import
  lore import --apply --global
  lore import --agent all --type discovery
  lore import --to mnemo --apply`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlags(cmd)
	cmd.Flags().BoolVar(&o.apply, "apply", false, "store the memories, rather than only plan")
	o.to = "store"
	addChoiceFlag(cmd, &o.to, "to", "keep them in", "store", "mnemo")
	cmd.Flags().StringVar(&o.project, "project", "", "mnemo's project `ID` (default: from .mnemo)")
	return cmd
}

func (o *importOptions) run(ctx context.Context, a *app, args []string) error {
	if o.project != "" && o.to != "mnemo" {
		return errors.New("--project names a project in mnemo; add --to mnemo")
	}
	o.Compare, o.Cache = true, a.importCache()
	reading, err := o.read(ctx, a, args)
	if err != nil {
		return err
	}
	// A large import holds every memory until it ends. Left alone, the collector would keep as much garbage beside them.
	debug.SetMemoryLimit(max(256<<20, 10*reading.Bytes()))
	result := newImportResult(reading, o.to, o.apply)
	if o.to == "mnemo" {
		err = o.toMnemo(ctx, a, reading, result)
	} else {
		err = o.toStore(ctx, a, reading, result)
	}
	if err == nil {
		err = result.print(a)
	}
	if err == nil && result.failed {
		return errFindings
	}
	return err
}

func (o *importOptions) toStore(ctx context.Context, a *app, reading *ingest.Reading, result *importResult) error {
	return a.withStore(ctx, o.apply, func(store *index.Store) error {
		plan, err := reading.Plan(ctx, store, a.env)
		if err != nil {
			return err
		}
		result.Memories, result.MovedFrom, result.unread = plan.Entries, plan.MovedFrom, plan.Unread
		if !o.apply {
			return nil
		}
		if err = a.stored(plan.Apply(ctx, store)); err == nil {
			o.Cache.Keep(reading)
		}
		return err
	})
}

func (o *importOptions) toMnemo(ctx context.Context, a *app, reading *ingest.Reading, result *importResult) error {
	project, err := mnemo.ProjectID(reading.Project.Root, o.project)
	if err != nil {
		return err
	}
	client, err := mnemo.NewClient(a.env, reading.Project.Root)
	if err != nil {
		return err
	}
	plan, err := client.Plan(ctx, reading, project)
	if err != nil {
		return err
	}
	result.Memories, result.Left, result.unread = plan.Entries, plan.Left, plan.Unread
	if !o.apply {
		return nil
	}
	failures, err := client.Apply(ctx, plan, a.now())
	for _, failure := range failures {
		a.stderr.Wrap(term.Red("error: "), failure.Error())
		result.failed = true
	}
	return err
}
