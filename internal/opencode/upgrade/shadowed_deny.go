package upgrade

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/permission"
)

// shadowedDeny looks within the top-level rules, and within each agent's. An agent that overrides a top-level rule,
// or a file that repeats another's rule with a new effect, does so on purpose.
func shadowedDeny(a *audit) error {
	lists := [][]*permission.Rule{a.v2.Shared}
	for _, agent := range a.v2.Agents {
		lists = append(lists, ownRules(agent))
	}
	for _, rules := range lists {
		for i, deny := range rules {
			if deny.Effect != permission.Deny || a.changed[spotOf(deny)] {
				continue
			}
			later := lastCovering(rules[i+1:], deny)
			if later == nil || later.Effect == permission.Deny || later.Path != deny.Path && covers(deny, later) {
				continue
			}
			related := a.placeOf(later)
			a.add(finding{
				severity: report.Warning, at: a.placeOf(deny), related: &related,
				message: fmt.Sprintf("%s is shadowed, and never applies: the last matching rule wins, "+
					"and the later %s matches all that it does.", code(deny), code(later)),
				remedy: "Put the broad rule first and the deny after it.",
			})
		}
	}
	return nil
}

func lastCovering(rules []*permission.Rule, narrow *permission.Rule) (last *permission.Rule) {
	for _, rule := range rules {
		if covers(rule, narrow) {
			last = rule
		}
	}
	return last
}

func covers(broad, narrow *permission.Rule) bool {
	return patternCovers(broad.Action, narrow.Action) && patternCovers(broad.Resource, narrow.Resource)
}

// patternCovers puts characters that no pattern names in the place of the narrow one's wildcards, so that only a
// wildcard of the broad one can match them.
func patternCovers(broad, narrow string) bool {
	return permission.Match(broad, strings.ReplaceAll(strings.ReplaceAll(narrow, "*", "\x00\x00\x00"), "?", "\x00"))
}
