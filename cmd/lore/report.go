package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

// reportOptions is the flags of every command that reports findings. A command calls addFlags, then prepare before
// its work, and returns what print returns.
type reportOptions struct {
	format        string
	failOn        string
	baseline      string
	writeBaseline string

	accepted report.Baseline
}

func (o *reportOptions) addFlags(cmd *cobra.Command) {
	o.format, o.failOn = "text", "error"
	addChoiceFlag(cmd, &o.format, "format", "print as", "text", "json", "sarif", "github", "gitlab", "markdown")
	addChoiceFlag(cmd, &o.failOn, "fail-on", "exit with 1 on", "error", "warning", "never")
	cmd.Flags().StringVar(&o.baseline, "baseline", "", "leave out the findings accepted in `FILE`")
	cmd.Flags().StringVar(&o.writeBaseline, "write-baseline", "", "accept every finding, by writing it to `FILE`")
}

// prepare settles the format and reads the baseline, so that wrong usage fails before any work is done.
func (o *reportOptions) prepare(a *app) (err error) {
	if a.json {
		if o.format != "text" && o.format != "json" {
			return fmt.Errorf("--json and --format %s ask for two formats; drop one", o.format)
		}
		o.format = "json"
	}
	if o.baseline == "" || o.writeBaseline != "" {
		return nil
	}
	o.accepted, err = report.ReadBaseline(a.env.Abs(o.baseline))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the baseline %s does not exist; create it with --write-baseline", o.baseline)
	}
	return err
}

// print applies the baseline to the findings of the project at root, prints the rest, and returns errFindings when
// they fail the run.
func (o *reportOptions) print(a *app, root string, r report.Report) error {
	r, err := o.accept(a, r)
	if err != nil {
		return err
	}
	if err := o.write(a, root, r); err != nil {
		return err
	}
	return o.verdict(r)
}

// accept writes the baseline if that was asked for, and returns the report without the accepted findings.
func (o *reportOptions) accept(a *app, r report.Report) (_ report.Report, err error) {
	if o.writeBaseline != "" {
		if o.accepted, err = r.WriteBaseline(a.env.Abs(o.writeBaseline)); err != nil {
			return r, fmt.Errorf("--write-baseline: %w", err)
		}
		a.stderr.Printf("Wrote %s to %s.\n", term.Count(len(r.Findings), "finding"), o.writeBaseline)
	}
	return r.Without(o.accepted), nil
}

func (o *reportOptions) write(a *app, root string, r report.Report) error {
	r.Version = buildVersion()
	if checkout, err := filepath.EvalSymlinks(cmp.Or(a.env.Get("GITHUB_WORKSPACE"),
		a.env.Get("CI_PROJECT_DIR"))); err == nil {
		if folder, err := filepath.Rel(checkout, root); err == nil && filepath.IsLocal(folder) {
			r.Folder = filepath.ToSlash(folder)
		}
	}
	switch o.format {
	case "json":
		return r.JSON(a.stdout)
	case "sarif":
		return r.SARIF(a.stdout)
	case "gitlab":
		return r.GitLab(a.stdout)
	case "github":
		r.GitHub(a.stdout)
	case "markdown":
		r.Markdown(a.stdout)
	default:
		r.Text(a.stdout)
	}
	return nil
}

func (o *reportOptions) verdict(r report.Report) error {
	if o.failOn == "error" && r.Count(report.Error) > 0 || o.failOn == "warning" && len(r.Findings) > 0 {
		return errFindings
	}
	return nil
}
