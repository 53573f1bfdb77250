package report

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/term"
)

const maxAnnotations = 10

// GitHub prints one workflow command for each finding, which GitHub Actions shows as an annotation.
func (r Report) GitHub(w *term.Writer) {
	data := strings.NewReplacer("%", "%25", "##[", `##\[`)
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, f := range r.Findings {
		where := "file=" + property.Replace(r.inCheckout(f.Path))
		if f.Line > 0 {
			where += fmt.Sprintf(",line=%d", f.Line)
		}
		if f.Column > 0 && f.EndLine == f.Line {
			where += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		lines := f.lines()
		for i, line := range lines {
			lines[i] = data.Replace(line)
		}
		title := property.Replace("lore " + r.Check + ": " + f.Rule)
		w.Printf("::%s %s,title=%s::%s\n", f.Severity, where, title, strings.Join(lines, "%0A"))
	}
	if max(r.Count(Error), r.Count(Warning)) > maxAnnotations {
		w.Printf("GitHub shows %d errors and %d warnings of a step as annotations. This log has all.\n", maxAnnotations,
			maxAnnotations)
	}
	w.Printf("%s\n", r.Summary())
}

// lines is the whole finding as plain lines: the message, what it quotes, and the remedy.
func (f Finding) lines() []string {
	lines := []string{f.Message}
	if f.Text != "" {
		lines = append(lines, f.quoted())
	}
	for _, other := range f.Others() {
		lines = append(lines, other.quoted())
	}
	if f.Remedy != "" {
		lines = append(lines, f.Remedy)
	}
	return lines
}

func (p Place) quoted() string {
	if p.Text == "" {
		return p.String()
	}
	return p.String() + ": " + term.Truncate(p.Text, maxQuote)
}

func (r Report) inCheckout(file string) string {
	if isAbs(file) {
		return file
	}
	return path.Join(r.Folder, file)
}

func isAbs(file string) bool { return path.IsAbs(file) || filepath.IsAbs(file) }
