package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/recall"
	"github.com/lore/lore/internal/opencode/archive"
)

type searchOptions struct {
	filterOptions
	limit   int
	archive string
}

func newSearchCommand(a *app) *cobra.Command {
	var o searchOptions
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Search this project's memories and your own",
		Long: `Search this project's memories and your own. Any text is a query: words, a
question, a flag or a path. A part in double quotes must occur as a phrase. In a
project that was never imported, the files are read directly.

Exit codes: 0 done, with or without hits; 2 wrong usage, or a damaged store.`,
		Example: `  lore search "how do I run one test"
  lore search --in web/src/cart.ts --type pattern naming
  lore search -- --no-verify`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, strings.Join(args, " ")) },
	}
	o.addFlags(cmd)
	cmd.Flags().IntVar(&o.limit, "limit", 10, "show at most `N` hits")
	cmd.Flags().StringVar(&o.archive, "archive", "", "search the .ocm archive `FILE`, not the store")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; to search for a flag, put -- before the query", err)
	})
	return cmd
}

func (o *searchOptions) run(ctx context.Context, a *app, text string) error {
	if o.limit < 1 {
		return errors.New("--limit takes a number from 1 up")
	}
	project, err := o.open(a, a.env.Dir)
	if err != nil {
		return err
	}
	request := recall.Request{Text: text, Limit: o.limit, Repair: true}
	if request.Filter, err = o.filter(a, project); err != nil {
		return err
	}
	answer, err := o.search(ctx, a, project, request)
	if err != nil {
		return err
	}
	for _, warning := range answer.Warnings {
		a.warnf("%s", warning)
	}
	if len(answer.Changed) > 0 {
		a.warnf(`%s changed since the import; to catch up, run "lore import --apply" as you did then`,
			some(answer.Changed))
	}
	if a.json {
		return a.stdout.JSON(answer)
	}
	if answer.Weak && len(answer.Hits) > 0 {
		a.stdout.Printf("%s\n\n", term.Yellow("No memory answers this well. These come nearest:"))
	}
	printHits(a, project.Root, answer.Hits)
	return nil
}

func (o *searchOptions) search(
	ctx context.Context, a *app, project *workspace.Workspace, r recall.Request,
) (answer recall.Answer, err error) {
	if o.archive != "" {
		projects, guide, err := archive.Searchable(ctx, a.env.Abs(o.archive))
		if err != nil {
			return answer, err
		}
		return recall.View{Project: project}.SearchArchive(ctx, projects, guide, r)
	}
	err = a.withView(ctx, project, false, func(view recall.View) error {
		answer, err = view.Search(ctx, r)
		return err
	})
	return answer, err
}

// some names the first few of a list.
func some(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

func printHits(a *app, root string, hits []index.Hit) {
	out := a.stdout
	if len(hits) == 0 {
		out.Printf("No memory matches.\n")
	}
	const indent = "           "
	for i, hit := range hits {
		if i > 0 {
			out.Printf("\n")
		}
		place := fmt.Sprintf("%s:%d", a.place(root, recall.Memory{Memory: hit.Memory, Project: hit.Project}),
			hit.StartLine)
		out.Printf("%-10s %s\n", hit.Type, term.Bold(term.Truncate(hit.Title, out.Width-len(indent))))
		out.Printf("%s %s %s\n", term.Dim(term.Pad(hit.ID, len(indent)-1)), term.Cyan(place), term.Dim(hit.Kind))
		out.Excerpt(indent, hit.Excerpt, hit.Matches, 3)
	}
}
