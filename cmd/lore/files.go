package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/discover"
)

type filesOptions struct {
	projectOptions
	target   string
	tree     bool
	sections bool
}

func newFilesCommand(a *app) *cobra.Command {
	var o filesOptions
	cmd := &cobra.Command{
		Use:   "files [DIR]",
		Short: "Show what an agent loads here, in order, and why",
		Long: `Show the guidance files that an agent loads when it starts in DIR, in its order,
with each one's scope, reason and estimated tokens. Files that look like
guidance but will not load are listed after them. So are the skills, subagents
and commands that the agent is offered, with what that costs at the start.

--sections gives each section's size, and the room left under the agent's caps.
--tree draws the whole project, with a bar for the size of each folder's chain.
--agent all prints a table of files against agents.

Exit codes:
  0  done, even if the agent would pass over a file or the target
  2  wrong usage, or the job could not run`,
		Example: `  lore files
  lore files --target packages/api/src/server.ts
  lore files --tree --agent codex
  lore files --agent all`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, a.dirArg(args)) },
	}
	o.addFlags(cmd)
	cmd.Flags().StringVar(&o.target, "target", "", "add what loads when the agent reads `PATH`")
	cmd.Flags().BoolVar(&o.tree, "tree", false, "draw the guidance of the whole project")
	cmd.Flags().BoolVar(&o.sections, "sections", false, "list the sections, the largest first")
	cmd.MarkFlagsMutuallyExclusive("tree", "sections")
	return cmd
}

func (o *filesOptions) run(ctx context.Context, a *app, dir string) error {
	if o.tree && o.target != "" {
		return errors.New("--tree shows every folder and --target one path; pass only one of them")
	}
	project, err := o.open(a, dir)
	if err != nil {
		return err
	}
	target := o.target
	if target != "" && !filepath.IsAbs(target) {
		// The agent sees its directory with links resolved, and a target that is spelled otherwise as outside it.
		from := a.env
		if resolved, err := filepath.EvalSymlinks(from.Dir); err == nil {
			from.Dir = resolved
		}
		target = from.Abs(target)
	}
	view := filesView{a, project.Project}
	switch {
	case o.sections:
		return view.sections(ctx, target)
	case o.tree:
		return view.tree(ctx, o.agent)
	case o.agent == discover.All:
		return view.table(ctx, target)
	}
	return view.chain(ctx, target)
}

// filesView prints the forms of "lore files".
type filesView struct {
	*app
	project *discover.Project
}

// listedFile is a file in the JSON of any form.
type listedFile struct {
	Path       string         `json:"path"`
	Scope      discover.Scope `json:"scope"`
	Loaded     discover.When  `json:"loaded"`
	Reason     string         `json:"reason"`
	Bytes      int64          `json:"bytes"`
	Tokens     int            `json:"tokens"`
	AppliesTo  []string       `json:"applies_to"`
	Activation string         `json:"activation"`
	CutAtLine  int            `json:"cut_at_line,omitempty"`
}

type unloadedFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func listFile(file *discover.File, loaded discover.When) listedFile {
	return listedFile{
		Path: filepath.ToSlash(file.Path), Scope: file.Scope, Loaded: loaded, Reason: file.Reason, Bytes: file.Bytes,
		Tokens: discover.Tokens(file.Bytes), AppliesTo: file.AppliesTo, Activation: file.Activation,
	}
}

func describeCut(cut *discover.Cut) string {
	if cut.Line == 0 {
		return "cut short by " + cut.Limit
	}
	return fmt.Sprintf("cut at line %d by %s", cut.Line, cut.Limit)
}

func (v filesView) warnAll(warnings []string) {
	for _, warning := range warnings {
		v.warnf("%s", warning)
	}
}

// show shortens a path: from the project if it lies inside, and otherwise from the home directory.
func (v filesView) show(path string) string {
	if rest, ok := strings.CutPrefix(path, v.project.Root+string(filepath.Separator)); ok {
		return filepath.ToSlash(rest)
	}
	return v.env.Tilde(path)
}
