package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/memory/recall"
)

type listOptions struct{ filterOptions }

func newListCommand(a *app) *cobra.Command {
	var o listOptions
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the stored memories",
		Long: `List this project's stored memories and your own, with their ids.

Exit codes: 0 done; 2 wrong usage, or a damaged store.`,
		Example: `  lore list --type discovery
  lore list --all --json`,
		Args: cobra.ExactArgs(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), a) },
	}
	o.addFlags(cmd)
	return cmd
}

func (o *listOptions) run(ctx context.Context, a *app) error {
	project, err := o.open(a, a.env.Dir)
	if err != nil {
		return err
	}
	filter, err := o.filter(a, project)
	if err != nil {
		return err
	}
	var memories []recall.Memory
	err = a.withView(ctx, project, false, func(view recall.View) (err error) {
		memories, err = view.List(ctx, filter)
		return err
	})
	switch {
	case err != nil:
		return err
	case a.json:
		return a.stdout.JSON(map[string]any{"memories": memories})
	case len(memories) == 0:
		a.stdout.Printf("No stored memory matches. \"lore import --apply\" stores this project's.\n")
		return nil
	}
	a.stdout.Printf("%s\n", term.Count(len(memories), "memory"))
	list := memoryList{out: a.stdout}
	for _, m := range memories {
		list.print(a.place(project.Root, m), term.Dim(m.ID), m.Memory)
	}
	return nil
}
