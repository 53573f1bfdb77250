package report

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/term"
)

// A Project is one of several in a report, with the counts of its findings.
type Project struct {
	Path     string         `json:"path"` // From the working directory, with slashes.
	Errors   int            `json:"errors"`
	Warnings int            `json:"warnings"`
	Rules    map[string]int `json:"rules"`
}

// In returns a project's report as part of one on several projects: its paths start with the project's, and its ids
// differ from those of another project's equal findings.
func (r Report) In(project string) Report {
	prefix := func(file string) string {
		if isAbs(file) {
			return file
		}
		return path.Join(project, file)
	}
	move := func(places []Place) []Place {
		places = slices.Clone(places)
		for i := range places {
			places[i].Path = prefix(places[i].Path)
		}
		return places
	}
	r.Findings = slices.Clone(r.Findings)
	for i, f := range r.Findings {
		f.Project, f.ID, f.Path, f.Also = project, IDs{}.Next(project, f.ID), prefix(f.Path), move(f.Also)
		if f.Related != nil {
			f.Related = &move([]Place{*f.Related})[0]
		}
		if f.Fix != nil {
			f.Fix = &Fix{f.Fix.Title, slices.Clone(f.Fix.Edits)}
			for j := range f.Fix.Edits {
				f.Fix.Edits[j].Path = prefix(f.Fix.Edits[j].Path)
			}
		}
		r.Findings[i] = f
	}
	r.projects, r.Within = []string{project}, path.Join(project, r.Within)
	return r
}

// Join makes one report of those that [Report.In] returned. A finding that two of them have counts once.
func Join(reports []Report) Report {
	all, seen := reports[0], map[string]bool{}
	all.Findings, all.projects = nil, nil
	for _, r := range reports {
		for _, f := range r.Findings {
			if !seen[f.ID] {
				seen[f.ID], all.Findings = true, append(all.Findings, f)
			}
		}
		all.projects, all.alsoWithin = append(all.projects, r.projects...), append(all.alsoWithin, r.Within)
	}
	slices.Sort(all.projects)
	all.projects = slices.Compact(all.projects)
	return all
}

// Projects returns the roll-up of a report on several projects, or nil.
func (r Report) Projects() (projects []Project) {
	for _, name := range r.projects {
		projects = append(projects, Project{Path: name, Rules: map[string]int{}})
	}
	for _, f := range r.Findings {
		if at, ok := slices.BinarySearch(r.projects, f.Project); ok {
			if projects[at].Rules[f.Rule]++; f.Severity == Error {
				projects[at].Errors++
			} else {
				projects[at].Warnings++
			}
		}
	}
	return projects
}

// summary is a phrase such as "1 error, 2 warnings (stale 2, value 1)".
func (p Project) summary() string {
	var rules []string
	for _, rule := range slices.Sorted(maps.Keys(p.Rules)) {
		rules = append(rules, fmt.Sprint(rule, " ", p.Rules[rule]))
	}
	if len(rules) == 0 {
		return "no findings"
	}
	return fmt.Sprintf("%s, %s (%s)", term.Count(p.Errors, "error"), term.Count(p.Warnings, "warning"),
		strings.Join(rules, ", "))
}
