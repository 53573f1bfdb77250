package upgrade

import (
	"errors"
	"fmt"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

func invalidConfig(a *audit) error {
	for _, f := range a.files {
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
		default:
			a.warn(a.place(f.path, line),
				fmt.Sprintf("The front matter cannot be read: %v. Both versions run without this file.", f.err),
				"Fix its YAML.")
		}
	}
	a.eachLoss(native.Invalid, func(f *file, loss native.Loss) {
		if loss.Filled {
			a.warn(a.place(f.path, loss.Line), loss.String(),
				"See that it is set wherever OpenCode starts, the shared service included.")
		} else {
			a.fail(a.place(f.path, loss.Line), loss.String(), "Correct the value. v2 gives no error for it.")
		}
	})
	for _, source := range a.v1.Setup.Sources {
		if errors.Is(source.Err, config.ErrMissingFile) {
			a.warn(a.place(source.Path, config.LineOf(source.Err)),
				"A {file:} placeholder names a file that cannot be read. Where v1 refuses to start, "+
					"v2 uses an empty string.",
				"Create the file, or correct its path.")
		}
	}
	return nil
}
