package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/memory/recall"
)

type showOptions struct{ projectOptions }

func newShowCommand(a *app) *cobra.Command {
	var o showOptions
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Show one memory in full",
		Long: `Show one memory in full, with where it came from and why it has its type. The
first four characters of an id are enough, if no other id starts with them.

Exit codes: 0 done; 2 no such memory, wrong usage, or a damaged store.`,
		Example: "  lore show 3f9c",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args[0]) },
	}
	o.addFlags(cmd)
	return cmd
}

func (o *showOptions) run(ctx context.Context, a *app, id string) error {
	project, err := o.open(a, a.env.Dir)
	if err != nil {
		return err
	}
	var m recall.Memory
	err = a.withView(ctx, project, false, func(view recall.View) error {
		imported, err := view.Imported(ctx, recall.OnlyAgent(o.agent))
		if err == nil {
			m, err = view.Find(ctx, id, !imported) // Wherever a search looks.
		}
		return err
	})
	if err != nil {
		return err
	}
	if a.json {
		return a.stdout.JSON(m)
	}
	a.stdout.Printf("%s\n\n", term.Bold(m.Title))
	for _, field := range [][2]string{
		{"Id", m.ID},
		{"Type", m.Type + " (" + m.Reason + ")"},
		{"Source", a.place(project.Root, m) + ":" + lineRange(m.Memory)},
		{"Headings", strings.Join(m.Headings, " > ")},
		{"Scope", m.Scope},
		{"Applies to", cmp.Or(strings.Join(m.AppliesTo, ", "), "nothing until it is asked for")},
		{"Agents", strings.Join(m.Agents, ", ")},
	} {
		if field[1] != "" {
			a.stdout.Wrap(term.Dim(term.Pad(field[0], 12)), field[1])
		}
	}
	a.stdout.Printf("\n")
	a.stdout.Block("  ", m.Content)
	return nil
}
