package upgrade

import (
	"errors"
	"fmt"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
	"github.com/lore/lore/internal/opencode/permission"
)

func invalidConfig(a *audit) error {
	for _, f := range a.files {
		if f.bareCR {
			a.warn(a.place(f.path, 1), permission.BareCRProblem,
				"Save it with line feeds, as lore upgrade convert does.")
		}
		if f.err == nil || !f.inV2 {
			continue
		}
		switch line := config.LineOf(f.err); {
		case config.PastLimit(f.err):
			a.fail(a.place(f.path, line), fmt.Sprintf("lore has not checked this file: %v.", f.err),
				"Split it, or check it by hand.")
		case f.kind == configFile:
			a.fail(a.place(f.path, line),
				fmt.Sprintf("The file cannot be read: %v. Where v1 refuses to start, "+
					"v2 runs without the whole file, its rules included.", f.err),
				"Fix the syntax error.")
		case config.BlankInV1(f.err):
			a.fail(a.place(f.path, line),
				fmt.Sprintf("The front matter cannot be read: %v. v1 loads the file with none of its "+
					"settings or rules, and v2 runs without it.", f.err),
				"Fix its YAML.")
		default:
			a.warn(a.place(f.path, line),
				fmt.Sprintf("The front matter cannot be read: %v. Both versions run without this file.", f.err),
				"Fix its YAML.")
		}
	}
	a.eachLoss(native.Invalid, func(f *file, loss native.Loss) {
		if loss.Filled {
			a.addLoss(report.Warning, f, loss,
				"See that it is set wherever OpenCode starts, the shared service included.")
		} else {
			a.addLoss(report.Error, f, loss, "Correct the value. v2 gives no error for it.")
		}
	})
	for _, source := range config.LoadV1(a.env, a.v1.Root()).Sources {
		if errors.Is(source.Err, config.ErrMissingFile) {
			a.warn(a.place(source.Path, config.LineOf(source.Err)),
				"A {file:} placeholder names a file that cannot be read. Where v1 refuses to start, "+
					"v2 uses an empty string.",
				"Create the file, or correct its path.")
		}
	}
	return nil
}
