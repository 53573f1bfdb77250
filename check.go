package lore

import (
	"context"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/check"
)

// CheckOptions narrow [Project.Check]. The zero value checks the whole project.
type CheckOptions struct {
	// Since is a git ref. Only the findings that are new since the branch left it are kept.
	Since string
}

// A CheckResult is what [Project.Check] found.
type CheckResult struct {
	Findings []Finding `json:"findings"`
	// Warnings tells of the guidance that was not checked, such as a file that cannot be read, one sentence each.
	Warnings []string `json:"-"`
}

// A Finding is one fault in the guidance.
type Finding struct {
	ID       string `json:"id"`       // It survives moved lines, and is the one in baselines.
	Rule     string `json:"rule"`     // A lint rule, or a kind of conflict.
	Severity string `json:"severity"` // "error" when it is certain, and otherwise "warning".
	Message  string `json:"message"`
	Place
	Related *Place `json:"related,omitempty"` // Another place that is part of it, such as a conflict's other side.
}

// A Place is a line of a file.
type Place struct {
	Path string `json:"path"`           // With slashes; relative to the project, or absolute outside it.
	Line int    `json:"line"`           // From 1.
	Text string `json:"text,omitempty"` // What stands there, with secrets redacted.
}

// Check runs every rule, for conflicts and for lint, under the project's .lore.yaml. It needs no store, and writes
// nothing.
func (p *Project) Check(ctx context.Context, opts CheckOptions) (*CheckResult, error) {
	ws, err := p.load()
	if err != nil {
		return nil, err
	}
	found, err := check.Run(ctx, ws, check.Options{Since: opts.Since})
	if err != nil {
		return nil, err
	}
	result := &CheckResult{Findings: []Finding{}}
	for _, f := range found.Findings {
		finding := Finding{
			ID: f.ID, Rule: f.Rule, Severity: string(f.Severity), Message: f.Message, Place: place(f.Place),
		}
		if f.Related != nil {
			finding.Related = new(place(*f.Related))
		}
		result.Findings = append(result.Findings, finding)
	}
	for _, notice := range found.Notices {
		result.Warnings = append(result.Warnings, notice.String())
	}
	return result, nil
}

func place(p report.Place) Place { return Place{Path: p.Path, Line: p.Line, Text: p.Text} }
