package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/page"
)

type pageOptions struct {
	projectOptions
	out    string
	global bool
}

func newReportCommand(a *app) *cobra.Command {
	var o pageOptions
	cmd := &cobra.Command{
		Use:   "report [DIR...]",
		Short: "Write the guidance as one HTML page, to read or send",
		Long: `Write one HTML file about the project that holds each DIR: what each agent loads
and what that costs, what is cut off or never loads, the findings of "lore
check", and the memories. The page needs no server and fetches nothing.

It quotes the guidance, with secrets redacted. Your own files are left out
unless you add --global. --out replaces no file but an earlier report. --json
prints the page's data, and then --out may be left out.

Exit codes: 0 done, whatever was found; 2 wrong usage, or the job could not run.`,
		Example: `  lore report --out guidance.html
  lore report --agent codex --global --out mine.html
  lore report services/* --out services.html`,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.addFlagsForAll(cmd)
	cmd.Flags().StringVar(&o.out, "out", "", "write the page to `FILE`")
	cmd.Flags().BoolVar(&o.global, "global", false, "add your own files, such as the global one")
	return cmd
}

func (o *pageOptions) run(ctx context.Context, a *app, args []string) error {
	if err := o.checkOut(a); err != nil {
		return err
	}
	var workspaces []*workspace.Workspace
	for i := range max(len(args), 1) {
		ws, err := o.open(a, a.dirArg(args[i:]))
		if err == nil && ws.Dir != ws.Root {
			ws, err = o.open(a, ws.Root)
		}
		if err != nil {
			return err
		}
		workspaces = append(workspaces, ws)
	}
	p, err := page.Build(ctx, workspaces, page.Options{Global: o.global, Version: buildVersion(), Now: a.now()})
	if err != nil {
		return err
	}
	for _, warning := range p.Warnings {
		a.warnf("%s", warning)
	}
	if o.out != "" {
		if err := p.Save(a.env.Abs(o.out)); err != nil {
			return fmt.Errorf("--out %s: %w", o.out, err)
		}
	}
	if a.json {
		return a.stdout.JSON(p)
	}
	a.stdout.Printf("Wrote a report on %s to %s.\n", term.Count(len(p.Projects), "project"), o.out)
	return nil
}

// checkOut refuses a wrong --out before any work is done.
func (o *pageOptions) checkOut(a *app) error {
	switch {
	case o.out == "" && a.json:
		return nil
	case o.out == "" || o.out == "-":
		return errors.New("the page needs a file; name one, as in --out guidance.html")
	}
	if err := page.CheckTarget(a.env.Abs(o.out)); err != nil {
		return fmt.Errorf("--out %s: %w", o.out, err)
	}
	return nil
}
