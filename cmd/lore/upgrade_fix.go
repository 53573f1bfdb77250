package main

import (
	"context"
	"fmt"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/base/textdiff"
	"github.com/lore/lore/internal/opencode/upgrade"
)

// A fixView is a fix as it is printed.
type fixView struct {
	Path    string   `json:"path"`
	Repairs []string `json:"repairs"`
	Diff    string   `json:"diff"`
	Backup  string   `json:"backup"`
}

// fixSetup plans the fixes, and with --apply writes them.
func (o *upgradeCheckOptions) fixSetup(ctx context.Context, env host.Env) ([]*upgrade.Fix, error) {
	fixes, err := upgrade.PlanFixes(ctx, env)
	for n := 0; o.apply && err == nil && n < len(fixes); n++ {
		if err = fixes[n].Apply(); err != nil {
			err = fmt.Errorf("%s: %w", env.Tilde(fixes[n].Path), err)
		}
	}
	return fixes, err
}

func viewFixes(root string, fixes []*upgrade.Fix) []fixView {
	views := []fixView{}
	for _, fix := range fixes {
		path := host.FromFolder(root, fix.Path)
		views = append(views, fixView{path, fix.Repairs, textdiff.Unified(path, fix.Before, fix.After), fix.Backup})
	}
	return views
}

func (o *upgradeCheckOptions) printFixes(w *term.Writer, fixes []fixView) {
	for _, fix := range fixes {
		w.Printf("\n")
		textdiff.Print(w, "", fix.Diff)
		for _, repair := range fix.Repairs {
			report.Paragraph(w, "fix: ", repair)
		}
	}
	w.Printf("\n")
	switch files := term.Count(len(fixes), "file"); {
	case len(fixes) == 0:
		w.Wrap("", "No finding has a fix that is certain.")
	case o.apply:
		w.Wrap("", "Fixed "+files+", each with a backup beside it. The findings above are those that remain.")
	default:
		w.Wrap("", "Nothing was written. Add --apply to fix "+files+".")
	}
}
