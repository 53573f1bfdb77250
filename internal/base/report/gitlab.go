package report

import "github.com/lore/lore/internal/base/term"

// GitLab prints the findings as a Code Quality report: https://docs.gitlab.com/ci/testing/code_quality/
func (r Report) GitLab(w *term.Writer) error {
	issues := []object{}
	for _, f := range r.Findings {
		issues = append(issues, object{
			"description": f.Message,
			"check_name":  f.Rule,
			"fingerprint": IDs{}.Next(r.Folder, r.checkOf(f), f.ID), // Unique among the projects of one pipeline.
			"severity":    map[Severity]string{Error: "major", Warning: "minor"}[f.Severity],
			"location":    object{"path": r.inCheckout(f.Path), "lines": object{"begin": max(f.Line, 1)}},
		})
	}
	return w.JSON(issues)
}
