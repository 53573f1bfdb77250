package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/applies"
	"github.com/lore/lore/internal/guidance/workspace"
)

// Explanations tell how the conflict check treats the statements of one line.
type Explanations struct {
	Statements []conflicts.Explanation `json:"statements"`
}

// Explain explains a line of the guidance file with a [discover.File.Name].
func Explain(ctx context.Context, ws *workspace.Workspace, opts Options, name string, line int) (Explanations, error) {
	guidance, err := ws.Guidance(ctx)
	if err != nil {
		return Explanations{}, err
	}
	files := opts.compared(guidance.Files)
	at := slices.IndexFunc(files, func(file *discover.File) bool { return file.Name == name })
	if at < 0 {
		return Explanations{}, fmt.Errorf(
			`%s is no guide that this agent loads; see "lore files --tree", or try --agent all`, name)
	}
	if _, err := files[at].Document(); err != nil {
		return Explanations{}, fmt.Errorf("%s: %w", name, err)
	}
	scope := files[at].AppliesTo
	files = slices.DeleteFunc(files, func(file *discover.File) bool { return !applies.Overlap(file.AppliesTo, scope) })
	list := conflicts.Explain(sourcesOf(files), conflicts.Options{Families: ws.Settings.Families}, name, line)
	if len(list) == 0 {
		return Explanations{}, fmt.Errorf("%s:%d holds no statement that is compared; "+
			"a heading, a comment, a line marked lore-ignore and a rule that applies nowhere are not", name, line)
	}
	return Explanations{list}, nil
}

// Print prints the explanations for a person.
func (e Explanations) Print(w *term.Writer) {
	for i, statement := range e.Statements {
		if i > 0 {
			w.Printf("\n")
		}
		w.Printf("%s\n", term.Cyan(report.Inert(place(statement.Side).String())))
		report.Quote(w, statement.Text)
		for _, reading := range statement.Readings {
			report.Paragraph(w, "  ", reading)
		}
		if len(statement.Compared) == 0 {
			w.Printf("  Nothing that loads with it could say the opposite.\n")
		}
		for _, other := range statement.Compared {
			w.Printf("  Compared with %s\n", term.Cyan(report.Inert(place(other.Side).String())))
			report.Quote(w, other.Text)
			report.Paragraph(w, "    ", other.Why)
		}
	}
}
