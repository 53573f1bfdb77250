package upgrade

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/opencode/permission"
)

// shadowedDeny looks within the top-level rules, and then at what each agent's own rules do to those and to each
// other. An agent or a file that repeats a deny's own pattern with another effect does so on purpose.
func shadowedDeny(a *audit) error {
	inForce := a.findShadowed(nil, a.v2.Shared)
	for _, agent := range a.v2.Agents {
		a.findShadowed(inForce, ownRules(agent))
	}
	return nil
}

// findShadowed reports the denies, of inherited and of own, that a rule of own defeats. It returns the others.
func (a *audit) findShadowed(inherited, own []*permission.Rule) (inForce []*permission.Rule) {
	defeats := func(winner, deny *permission.Rule) bool {
		elsewhere := winner.Path != deny.Path || winner.Agent != deny.Agent
		return winner.Effect != permission.Deny && !a.defeats[[2]spot{spotOf(deny), spotOf(winner)}] &&
			(!elsewhere || !covers(deny, winner))
	}
	voided := map[*permission.Rule][]*permission.Rule{}
	for _, deny := range inherited {
		if winner := lastCovering(own, deny); winner != nil && defeats(winner, deny) {
			voided[winner] = append(voided[winner], deny)
		}
	}
	for i, rule := range own {
		if denies := voided[rule]; denies != nil {
			a.reportVoided(rule, denies)
		}
		if rule.Effect != permission.Deny {
			continue
		}
		if winner := lastCovering(own[i+1:], rule); winner == nil {
			inForce = append(inForce, rule)
		} else if defeats(winner, rule) {
			a.reportShadowed(rule, winner)
		}
	}
	return inForce
}

func severityOf(winner *permission.Rule) report.Severity {
	if winner.Effect == permission.Allow {
		return report.Error
	}
	return report.Warning
}

func (a *audit) reportShadowed(deny, winner *permission.Rule) {
	related := a.placeOf(winner)
	a.add(finding{
		severity: severityOf(winner), at: a.placeOf(deny), related: &related,
		cause: related.String() + winner.String(), subject: code(deny),
		message: fmt.Sprintf("%s is shadowed, and never applies: the last matching rule wins, "+
			"and the later %s matches all that it does.", code(deny), code(winner)),
		remedy: "Put the broad rule first and the deny after it.",
	})
}

// reportVoided gives one finding for an agent's rule, which may defeat hundreds of denies.
func (a *audit) reportVoided(winner *permission.Rule, denies []*permission.Rule) {
	related, what := a.placeOf(denies[0]), code(denies[0])
	if len(denies) > 1 {
		what += " and " + term.Count(len(denies)-1, "more rule")
	}
	a.add(finding{
		severity: severityOf(winner), at: a.placeOf(winner), related: &related, cause: winner.String(),
		message: fmt.Sprintf("The agent %s gets past %s: an agent's own rules come last, and its %s matches all "+
			"that is denied there.", winner.Agent, what, code(winner)),
		remedy: "Remove the agent's rule, or repeat the denies after it.",
	})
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
