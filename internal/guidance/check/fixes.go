package check

import (
	"context"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/fix"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/workspace"
)

// maxFixRounds bounds how often one fix may bring another to light.
const maxFixRounds = 4

// PlanFixes plans the fixes of a result's findings, and of those that they bring to light, so that a second run finds
// none. open picks the findings that count, as a baseline does.
func PlanFixes(
	ctx context.Context, ws *workspace.Workspace, opts Options, result *Result, open func(report.Report) report.Report,
) (*fix.Plan, error) {
	plan, now := fix.NewPlan(ws.Root), ws
	for range maxFixRounds {
		guidance, err := now.Guidance(ctx)
		if err != nil {
			return nil, err
		}
		texts := map[string]func() ([]byte, error){}
		for _, file := range guidance.Files {
			texts[file.Name] = file.Text
		}
		read := func(name string) (text []byte) {
			if texts[name] != nil {
				text, _ = texts[name]() // A finding was made from it, so it can be read.
			}
			return text
		}
		if !plan.Add(open(result.Report).Findings, read) {
			break
		}
		if now, err = ws.WithUnsaved(plan.Texts()); err != nil {
			return nil, err
		}
		if result, err = Run(ctx, now, opts); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

// Printable returns a file's text as a diff may show it: redacted, and with no line that a CI log would obey.
func Printable(text []byte) string {
	doc, err := document.Parse(text)
	if err != nil {
		return ""
	}
	var out strings.Builder
	for _, line := range doc.Lines {
		out.WriteString(report.Inert(line) + "\n")
	}
	return out.String()
}
