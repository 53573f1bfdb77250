package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/memory/ingest"
	"github.com/lore/lore/internal/memory/mnemo"
)

type exportOptions struct {
	readOptions
	out, project string
}

func newExportCommand(a *app) *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export [DIR]",
		Short: "Write the project's memories as a file for mnemo",
		Long: `Write the project's memories as one document that mnemo 0.x and 2.x import. They
are read from the guidance files, so no import is needed first. "mnemo import"
only adds and never updates; "lore import --to mnemo" keeps mnemo in step.

Exit codes: 0 done; 1 a file could not be read; 2 wrong usage, or no project id.`,
		Example: "  lore export --out memories.json && mnemo import memories.json",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlags(cmd)
	cmd.Flags().StringVar(&o.out, "out", "", "write to `FILE`, not to standard output")
	cmd.Flags().StringVar(&o.project, "project", "", "mnemo's project `ID` (default: from .mnemo)")
	return cmd
}

func (o *exportOptions) run(ctx context.Context, a *app, args []string) error {
	o.forMnemo()
	ws, err := o.open(a, args)
	if err != nil {
		return err
	}
	reading, err := ingest.Read(ctx, ws, o.Options)
	if err != nil {
		return err
	}
	a.warnOf(reading)
	project, err := mnemo.ProjectID(reading.Project.Root, o.project)
	if err != nil {
		return err
	}
	if err := o.write(a, mnemo.Export(reading, project, a.now())); err != nil {
		return err
	}
	a.stderr.Wrap("note: ", `"mnemo import" only adds, and never updates a memory that it has. `+
		`After an edit, run "lore import --to mnemo --apply".`)
	if len(reading.Failures()) > 0 {
		return errFindings
	}
	return nil
}

func (o *exportOptions) write(a *app, doc mnemo.Document) error {
	if o.out == "" || o.out == "-" {
		return a.stdout.JSON(doc)
	}
	path := a.env.Abs(o.out)
	if !mnemo.MayReplace(path) {
		return fmt.Errorf("--out: %s exists, and is not an export by lore; delete it, or name another file", o.out)
	}
	if err := host.Replace(path, 0o600,
		func(w io.Writer) error { return term.NewWriter(w, a.env).JSON(doc) }); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	if a.json {
		return a.stdout.JSON(map[string]any{"out": path, "exported": len(doc.Observations)})
	}
	a.stdout.Printf("Wrote %s to %s.\n", term.Count(len(doc.Observations), "memory"), o.out)
	return nil
}
