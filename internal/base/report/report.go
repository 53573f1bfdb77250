// Package report prints the findings of lore's checks, for people and for CI, and keeps baselines of accepted ones.
//
// Every string of a [Finding] may hold a user's text. Each writer keeps it text: it cannot start a workflow command,
// mention a person, or become markup.
package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/term"
)

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// IDs makes the ids of one run's findings. Start with IDs{}.
type IDs map[string]int

// Next returns an id made from parts, which should name the rule, the path and the offending text, but no line: a
// baseline must survive moved lines. Equal parts get distinct ids, in the order of the calls.
func (seen IDs) Next(parts ...string) string {
	key := strings.Join(parts, "\x00")
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", key, seen[key]))
	seen[key]++
	return hex.EncodeToString(sum[:8])
}

// A Report is the outcome of one check.
type Report struct {
	Check    string            // The command without "lore", such as "lint".
	Parts    []string          // The checks that it is made of, if it runs several.
	Noun     string            // What a finding is called; "finding" when empty.
	Rules    map[string]string // A sentence about each rule.
	Findings []Finding
	Accepted int // How many findings a baseline has taken out.
	// Within is the folder of the project that the check was narrowed to, if any. A new baseline keeps the entries
	// for other folders.
	Within string

	Version string // Of lore.
	// Folder is the project's path within the checkout, when that is not its top. GitHub and GitLab look up
	// paths from the checkout.
	Folder string

	projects, alsoWithin []string // Of a report on several projects. See [Join].
}

// Count returns the number of findings of one severity.
func (r Report) Count(severity Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Summary is one sentence of counts, such as "3 findings: 1 error, 2 warnings."
func (r Report) Summary() string {
	noun := r.Noun
	if noun == "" {
		noun = "finding"
	}
	summary := "No" + strings.TrimPrefix(term.Count(0, noun), "0")
	if len(r.Findings) > 0 {
		summary = fmt.Sprintf("%s: %s, %s", term.Count(len(r.Findings), noun),
			term.Count(r.Count(Error), "error"), term.Count(r.Count(Warning), "warning"))
	}
	if r.Accepted > 0 {
		summary += fmt.Sprintf(" (%d in the baseline not shown)", r.Accepted)
	}
	return summary + "."
}

// JSON prints {"findings": [...]}, with "projects" if there are several.
func (r Report) JSON(w *term.Writer) error {
	return w.JSON(struct {
		Findings []Finding `json:"findings"`
		Projects []Project `json:"projects,omitempty"`
	}{append([]Finding{}, r.Findings...), r.Projects()})
}
