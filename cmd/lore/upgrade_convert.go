package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/base/textdiff"
	"github.com/lore/lore/internal/opencode/upgrade/convert"
)

func newUpgradeConvertCommand(a *app) *cobra.Command {
	var apply bool
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Rewrite a v1 config or Markdown agent in v2's syntax",
		Long: `Rewrite an OpenCode v1 config, or the front matter of a Markdown agent, in v2's
own syntax, and show the diff. With --apply, the file is copied to FILE.v1.bak
and then replaced.

The order of rules, comments, and {env:} and {file:} placeholders are kept.
Whatever v2 would drop stays in place, with a note. lore checks that v2 reads
the result as it read the original. OpenCode v1 refuses a converted config.

Exit codes:
  0  done, or nothing to convert
  2  wrong usage, a syntax error, or the file could not be converted safely`,
		Example: `  lore upgrade convert opencode.json
  lore upgrade convert .opencode/agent/review.md --apply`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return runUpgradeConvert(a, args[0], apply) },
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "back the file up and write the result")
	return cmd
}

func runUpgradeConvert(a *app, name string, apply bool) error {
	plan, err := convert.File(a.env, a.env.Abs(name))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	backup := ""
	if apply {
		if backup, err = plan.Apply(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if a.json {
		err = a.stdout.JSON(struct {
			Text    string   `json:"text"`
			Notes   []string `json:"notes"`
			Warning string   `json:"warning"`
			Changed bool     `json:"changed"`
			Applied bool     `json:"applied"`
			Backup  string   `json:"backup"`
		}{plan.After, plan.Notes, plan.Warning, plan.Changed(), backup != "", backup})
	} else {
		printConversion(a.stdout, name, plan, backup)
	}
	if plan.Warning != "" {
		a.warnf("%s", plan.Warning)
	}
	return err
}

func printConversion(w *term.Writer, name string, plan *convert.Plan, backup string) {
	textdiff.Print(w, "", textdiff.Unified(name, plan.Before, plan.After))
	if plan.Changed() {
		w.Printf("\n")
	}
	for _, note := range plan.Notes {
		w.Wrap(term.Yellow("note: "), note)
	}
	switch {
	case !plan.Changed():
		w.Wrap("", "Nothing to convert in "+name+".")
	case backup == "":
		w.Wrap("", "v2 reads both texts the same. Nothing was written; add --apply to write it.")
	default:
		w.Wrap("", fmt.Sprintf("Converted %s. The original is in %s.", name, name+strings.TrimPrefix(backup, plan.Path)))
	}
}
