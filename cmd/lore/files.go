package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lore/lore/discover"
)

type filesOptions struct {
	projectOptions
	target string
}

func newFilesCommand(a *app) *cobra.Command {
	var o filesOptions
	cmd := &cobra.Command{
		Use:   "files [DIR]",
		Short: "Show what an agent loads here, in order, and why",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, a.dirArg(args)) },
	}
	o.addFlags(cmd)
	cmd.Flags().StringVar(&o.target, "target", "", "add what loads when the agent reads `PATH`")
	return cmd
}

func (o *filesOptions) run(ctx context.Context, a *app, dir string) error {
	project, err := o.open(a, dir)
	if err != nil {
		return err
	}
	if o.target != "" {
		o.target = a.env.Abs(o.target)
	}
	chain, err := project.Chain(ctx, o.target)
	if err != nil {
		return err
	}
	files := []map[string]any{}
	for _, e := range chain.Files {
		files = append(files, map[string]any{
			"path": e.Path, "scope": e.Scope, "loaded": e.Loaded, "reason": e.Reason, "bytes": e.Bytes, "tokens": discover.Tokens(e.Sent),
		})
	}
	return a.stdout.JSON(map[string]any{"files": files})
}
