package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/memory/recall"
)

type forgetOptions struct {
	recall.Selection
	apply bool
}

func newForgetCommand(a *app) *cobra.Command {
	var o forgetOptions
	cmd := &cobra.Command{
		Use:   "forget [ID...]",
		Short: "Remove memories from the store",
		Long: `Remove memories from the store, and say whether the next import would bring them
back. Your guidance files are never changed. This is a dry run until --apply.

Exit codes: 0 done; 2 no such memory, wrong usage, or a damaged store.`,
		Example: `  lore forget 3f9c011a2b --apply
  lore forget --missing`,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.IDs = args
			return o.run(cmd.Context(), a)
		},
	}
	cmd.Flags().BoolVar(&o.Project, "project", false, "forget all of this project")
	cmd.Flags().BoolVar(&o.Global, "global", false, "forget all of your own memories")
	cmd.Flags().BoolVar(&o.Missing, "missing", false, "forget the projects whose folders are gone")
	cmd.Flags().BoolVar(&o.apply, "apply", false, "remove them, rather than only list them")
	return cmd
}

func (o *forgetOptions) run(ctx context.Context, a *app) error {
	if len(o.IDs) == 0 && !o.Project && !o.Global && !o.Missing {
		return errors.New("say what to forget: ids, --project, --global or --missing")
	}
	project, err := new(projectOptions).open(a, a.env.Dir)
	if err != nil {
		return err
	}
	var plan *recall.Forgetting
	err = a.withView(ctx, project, o.apply, func(view recall.View) (err error) {
		if plan, err = view.Forget(ctx, o.Selection); err != nil || !o.apply {
			return err
		}
		a.importCache().Clear()
		return a.stored(plan.Apply(ctx, view.Store))
	})
	if err != nil {
		return err
	}
	if a.json {
		return a.stdout.JSON(map[string]any{"applied": o.apply, "memories": plan.Memories})
	}
	o.print(a, project.Root, plan.Memories)
	return nil
}

func (o *forgetOptions) print(a *app, root string, memories []recall.Forgotten) {
	out := a.stdout
	switch count := term.Count(len(memories), "memory"); {
	case len(memories) == 0:
		out.Printf("Nothing to forget.\n")
		return
	case o.apply:
		out.Printf("Forgot %s.\n", count)
	default:
		out.Printf("Would forget %s.\n", count)
	}
	list, returning := memoryList{out: out}, 0
	for _, m := range memories {
		list.print(a.place(root, m.Memory), term.Red(m.ID), m.Memory.Memory)
		if m.Returns {
			returning++
		}
	}
	out.Printf("\n")
	if returning == 0 {
		out.Printf("The next import would bring none back.\n")
	} else {
		out.Wrap("", "The next import would bring "+term.Count(returning, "memory")+
			" back. To prevent that, delete the text, or list its file under \"exclude\" in .lore.yaml.")
	}
	if !o.apply {
		out.Printf("This was a dry run. Add --apply to forget.\n")
	}
}
