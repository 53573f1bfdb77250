package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

const (
	baselineFormat   = 1
	maxBaselineBytes = 64 << 20
)

// A Baseline is the findings that a team has accepted. One file can serve every check.
type Baseline struct {
	Format   int        `json:"lore_baseline"`
	Findings []Accepted `json:"findings"`
}

// Accepted is an entry of a [Baseline]. Only Check and ID are compared; the rest is for whoever reviews the file.
type Accepted struct {
	Check   string `json:"check"`
	ID      string `json:"id"`
	Rule    string `json:"rule"`
	Path    string `json:"path"`
	Message string `json:"message"`
}

// ReadBaseline reads a baseline file. An empty file accepts nothing.
func ReadBaseline(path string) (b Baseline, err error) {
	data, err := host.ReadFile(path, maxBaselineBytes)
	if err != nil {
		return b, err
	}
	if data = bytes.TrimSpace(host.Decode(data)); len(data) == 0 {
		return b, nil
	}
	err = json.Unmarshal(data, &b)
	switch {
	case b.Format > baselineFormat:
		return b, fmt.Errorf("%s has baseline format %d, and this lore reads up to %d; upgrade lore", path, b.Format,
			baselineFormat)
	case err != nil:
		return b, fmt.Errorf("%s is not a lore baseline (%w); repair it, or name another file", path, err)
	case b.Format < 1:
		return b, fmt.Errorf("%s is not a lore baseline; name another file", path)
	}
	return b, nil
}

// Has reports whether the baseline accepts a finding that names its check.
func (b Baseline) Has(f Finding) bool {
	return slices.ContainsFunc(b.Findings,
		func(entry Accepted) bool { return entry.ID == f.ID && entry.Check == f.Check })
}

// Without returns the report less the findings that the baseline accepts.
func (r Report) Without(b Baseline) Report {
	accepted := map[[2]string]bool{}
	for _, entry := range b.Findings {
		accepted[[2]string{entry.Check, entry.ID}] = true
	}
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool {
		return accepted[[2]string{r.checkOf(f), f.ID}]
	})
	r.Accepted += before - len(r.Findings)
	return r
}

// WriteBaseline accepts the report's findings in the file at path, and returns what it wrote. The entries of other
// checks and folders stay, and a file that is not a baseline is never overwritten.
func (r Report) WriteBaseline(path string) (Baseline, error) {
	old, err := ReadBaseline(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, err
	}
	b := Baseline{Format: baselineFormat, Findings: []Accepted{}}
	for _, f := range r.Findings {
		entry := Accepted{Check: r.checkOf(f), ID: f.ID, Rule: f.Rule, Path: f.Path, Message: f.Message}
		b.Findings = append(b.Findings, entry)
	}
	b.Findings = append(b.Findings, slices.DeleteFunc(old.Findings, r.replaces)...)
	slices.SortStableFunc(b.Findings, func(x, y Accepted) int {
		return cmp.Or(cmp.Compare(x.Check, y.Check), cmp.Compare(x.Path, y.Path), cmp.Compare(x.ID, y.ID))
	})
	b.Findings = slices.CompactFunc(b.Findings, func(x, y Accepted) bool { return x.Check == y.Check && x.ID == y.ID })
	return b, host.WriteJSON(path, b, 0o644)
}

func (r Report) checkOf(f Finding) string { return cmp.Or(f.Check, r.Check) }

// replaces reports whether this run has looked at all that an entry of an older baseline is about.
func (r Report) replaces(entry Accepted) bool {
	ran := entry.Check == r.Check || slices.Contains(r.Parts, entry.Check)
	return ran && slices.ContainsFunc(append([]string{r.Within}, r.alsoWithin...), func(folder string) bool {
		return folder == "" || folder == "." || strings.HasPrefix(entry.Path, folder+"/")
	})
}
