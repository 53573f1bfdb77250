package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/base/textdiff"
	"github.com/lore/lore/internal/opencode/upgrade"
	"github.com/lore/lore/internal/opencode/upgrade/convert"
)

func newUpgradeConvertCommand(a *app) *cobra.Command {
	var apply bool
	cmd := &cobra.Command{
		Use:   "convert FILE|DIR",
		Short: "Rewrite v1 configs and Markdown agents in v2's syntax",
		Long: `Rewrite an OpenCode v1 config, or the front matter of a Markdown agent, in v2's
own syntax, and show the diff. For a project or a config folder, do so with all
of its configs and agents. With --apply, each file is copied to FILE.v1.bak and
then replaced.

The order of rules, comments, and {env:} and {file:} placeholders are kept.
Whatever v2 would drop stays in place, with a note. lore checks that v2 reads
the result as it read the original, so converting fixes nothing: the findings of
"lore upgrade check" that stay open are named. OpenCode v1 refuses a converted
config.

Exit codes:
  0  done, or nothing to convert
  1  some files of DIR could not be converted
  2  wrong usage, a syntax error, or FILE could not be converted safely`,
		Example: `  lore upgrade convert opencode.json
  lore upgrade convert .opencode/agent/review.md --apply
  lore upgrade convert ~/.config/opencode --apply`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if host.IsDir(a.env.Abs(args[0])) {
				return convertFolder(cmd.Context(), a, args[0], apply)
			}
			return convertFile(cmd.Context(), a, args[0], apply)
		},
	}
	cmd.Flags().BoolVar(&apply, "apply", false, "back the files up and write the result")
	return cmd
}

// A conversionView is the JSON of one file's conversion.
type conversionView struct {
	Path    string   `json:"path"`
	Text    string   `json:"text"`
	Notes   []string `json:"notes"`
	Warning string   `json:"warning"`
	Changed bool     `json:"changed"`
	Applied bool     `json:"applied"`
	Backup  string   `json:"backup"`
}

func viewConversion(name string, plan *convert.Plan) conversionView {
	return conversionView{name, plan.After, plan.Notes, plan.Warning, plan.Changed(), plan.Backup != "", plan.Backup}
}

// openFindings checks the setup that is being converted. A check that fails does not stop the conversion.
func openFindings(ctx context.Context, a *app, name string) upgrade.Result {
	result, err := upgrade.CheckAround(ctx, a.env, a.env.Abs(name))
	if err != nil {
		a.warnf("the setup has not been checked: %v", err)
	}
	result.Findings = append([]report.Finding{}, result.Findings...)
	return result
}

func convertFile(ctx context.Context, a *app, name string, apply bool) error {
	plan, err := convert.File(a.env, a.env.Abs(name))
	if err == nil && apply {
		err = plan.Apply()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	open := openFindings(ctx, a, name)
	if a.json {
		err = a.stdout.JSON(struct {
			conversionView
			Findings []report.Finding `json:"findings"`
		}{viewConversion(name, plan), open.Findings})
	} else {
		printConversion(a.stdout, name, plan)
		a.stdout.Wrap("", fileVerdict(name, plan))
		printOpenFindings(a.stdout, open)
	}
	if plan.Warning != "" {
		a.warnf("%s", plan.Warning)
	}
	return err
}

func fileVerdict(name string, plan *convert.Plan) string {
	switch {
	case !plan.Changed():
		return "Nothing to convert in " + name + "."
	case plan.Backup != "":
		return fmt.Sprintf("Converted %s. The original is in %s.",
			name, name+strings.TrimPrefix(plan.Backup, plan.Path))
	case plan.Revives:
		return "Nothing was written; add --apply to write it."
	}
	return "v2 reads both texts the same. Nothing was written; add --apply to write it."
}

func printConversion(w *term.Writer, name string, plan *convert.Plan) {
	textdiff.Print(w, "", textdiff.Unified(name, plan.Before, plan.After))
	if plan.Changed() {
		w.Printf("\n")
	}
	for _, note := range plan.Notes {
		w.Wrap(term.Yellow("note: "), note)
	}
}

func convertFolder(ctx context.Context, a *app, name string, apply bool) error {
	dir := a.env.Abs(name)
	setup, err := convert.Folder(a.env, dir)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if apply {
		setup.Apply()
	}
	type failure struct {
		Path   string `json:"path"`
		Reason string `json:"reason"`
	}
	files, failed, warnings := []conversionView{}, []failure{}, []string{}
	for _, plan := range setup.Plans {
		files = append(files, viewConversion(host.FromFolder(dir, plan.Path), plan))
		if plan.Warning != "" && !slices.Contains(warnings, plan.Warning) {
			warnings = append(warnings, plan.Warning)
		}
	}
	for _, f := range setup.Failed {
		failed = append(failed, failure{host.FromFolder(dir, f.Path), f.Err.Error()})
	}
	if open := openFindings(ctx, a, name); a.json {
		err = a.stdout.JSON(map[string]any{
			"files": files, "failed": failed, "notes": setup.Notes, "applied": apply, "findings": open.Findings,
		})
	} else {
		printSetupConversion(a.stdout, dir, setup, apply)
		printOpenFindings(a.stdout, open)
	}
	for _, warning := range warnings {
		a.warnf("%s", warning)
	}
	if len(failed) > 0 {
		return cmp.Or(err, errFindings)
	}
	return err
}

func printSetupConversion(w *term.Writer, dir string, setup *convert.Setup, applied bool) {
	changed := 0
	for _, plan := range setup.Plans {
		name := host.FromFolder(dir, plan.Path)
		if plan.Changed() {
			changed++
		} else if len(plan.Notes) > 0 {
			w.Printf("%s\n", term.Bold(name))
		}
		if printConversion(w, name, plan); len(plan.Notes) > 0 {
			w.Printf("\n")
		}
	}
	for _, note := range setup.Notes {
		w.Wrap(term.Yellow("note: "), note)
	}
	for _, f := range setup.Failed {
		w.Wrap(term.Red("failed: "), fmt.Sprintf("%s: %v", host.FromFolder(dir, f.Path), f.Err))
	}
	switch count := fmt.Sprintf("%d of %s", changed, term.Count(len(setup.Plans)+len(setup.Failed), "file")); {
	case changed == 0:
		w.Wrap("", "Nothing to convert.")
	case applied:
		w.Wrap("", "Converted "+count+". Each original is beside it, in FILE.v1.bak.")
	default:
		w.Wrap("", "Nothing was written; add --apply to convert "+count+".")
	}
}
