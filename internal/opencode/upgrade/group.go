package upgrade

import "github.com/lore/lore/internal/base/report"

// A Group is the findings that have one cause.
type Group struct {
	report.Finding // The first.
	Others         []Other
}

// An Other is a further finding of a group.
type Other struct {
	report.Place
	Subject string // What it is about, such as an agent, if its place does not say.
}

// A kinship says which findings belong together, and what tells one from the others.
type kinship struct{ cause, subject string }

// Groups gathers some of the result's findings by cause, in their order.
func (r Result) Groups(findings []report.Finding) (groups []Group) {
	position := map[string]int{}
	for _, f := range findings {
		kin := r.kin[f.ID]
		if at, ok := position[kin.cause]; ok {
			groups[at].Others = append(groups[at].Others, Other{f.Place, kin.subject})
		} else {
			position[kin.cause], groups = len(groups), append(groups, Group{Finding: f})
		}
	}
	return groups
}
