package main

import (
	"context"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/importer"
	"github.com/lore/lore/internal/memory/ingest"
)

type importOptions struct {
	readOptions
	apply, allProjects bool
	to, project        string
}

// readOptions is the flags that choose which of a project's memories to import or export.
type readOptions struct {
	projectOptions
	ingest.Options
}

func (o *readOptions) addFlags(cmd *cobra.Command) {
	o.projectOptions.addFlags(cmd)
	addTypeFlag(cmd, &o.Type)
	addKindFlag(cmd, &o.Kinds)
	cmd.Flags().BoolVar(&o.Global, "global", false, "include your own files, outside the project")
}

// open finds the project, and narrows the options to the folder that was named.
func (o *readOptions) open(a *app, args []string) (*workspace.Workspace, error) {
	ws, err := o.projectOptions.open(a, a.dirArg(args))
	if err == nil {
		o.Within = folderArg(ws, args)
	}
	return ws, err
}

// forMnemo leaves out skills and docs unless --kind names them, since mnemo gives an agent all that it holds.
func (o *readOptions) forMnemo() {
	if len(o.Kinds) == 0 {
		o.Kinds = ingest.LoadedKinds()
	}
}

// warnOf tells of whatever a reading had to redact or leave out.
func (a *app) warnOf(reading *ingest.Reading) {
	for _, warning := range reading.Warnings() {
		a.warnf("%s", warning)
	}
	for _, failure := range reading.Failures() {
		a.stderr.Wrap(term.Red("error: "), failure)
	}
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
	cmd.Flags().BoolVar(&o.allProjects, "all-projects", false, "with --global, take the agents' notes on every project")
	o.to = "store"
	addChoiceFlag(cmd, &o.to, "to", "keep them in", "store", "mnemo")
	cmd.Flags().StringVar(&o.project, "project", "", "mnemo's project `ID` (default: from .mnemo)")
	return cmd
}

func (o *importOptions) run(ctx context.Context, a *app, args []string) error {
	if o.project != "" && o.to != "mnemo" {
		return errors.New("--project names a project in mnemo; add --to mnemo")
	}
	if o.allProjects && (!o.Global || o.to == "mnemo") {
		return errors.New("--all-projects takes your agents' notes into the store; add --global, and drop --to")
	}
	if o.to == "mnemo" {
		o.forMnemo()
	}
	ws, err := o.open(a, args)
	if err != nil {
		return err
	}
	read, err := importer.Read(ctx, ws, o.Options, a.importCache())
	if err != nil {
		return err
	}
	a.warnOf(read.Reading)
	// A large import holds every memory until it ends. Left alone, the collector would keep as much garbage too.
	debug.SetMemoryLimit(max(256<<20, 10*read.Bytes()))

	result, err := o.send(ctx, a, read)
	if result != nil {
		for _, warning := range result.Warnings {
			a.warnf("%s", warning)
		}
		for _, rejection := range result.Rejected {
			a.stderr.Wrap(term.Red("error: "), rejection.Error())
		}
	}
	if err != nil {
		return err
	}
	var failures []error
	if o.allProjects {
		result.Projects, failures = importer.NotesOfAll(ctx, ws, a.storeDir(), o.apply)
	}
	for _, failure := range failures {
		a.stderr.Wrap(term.Red("error: "), failure.Error())
	}
	if err := (importReport{result}).print(a); err != nil {
		return err
	}
	if len(read.Failures()) > 0 || len(result.Rejected) > 0 || len(failures) > 0 {
		return errFindings
	}
	return nil
}

func (o *importOptions) send(ctx context.Context, a *app, read *importer.Import) (*importer.Result, error) {
	if o.to == "mnemo" {
		return read.ToMnemo(ctx, o.project, o.apply, a.now())
	}
	return read.ToStore(ctx, a.storeDir(), o.apply)
}
