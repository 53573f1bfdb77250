package upgrade

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/report"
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
	look := func(deny *permission.Rule, later []*permission.Rule) {
		switch winner := lastCovering(later, deny); {
		case deny.Effect != permission.Deny:
		case winner == nil:
			inForce = append(inForce, deny)
		case winner.Effect == permission.Deny, a.defeats[[2]spot{spotOf(deny), spotOf(winner)}]:
		case (winner.Path != deny.Path || winner.Agent != deny.Agent) && covers(deny, winner):
		default:
			a.reportShadowed(deny, winner)
		}
	}
	for _, deny := range inherited {
		look(deny, own)
	}
	for i, deny := range own {
		look(deny, own[i+1:])
	}
	return inForce
}

func (a *audit) reportShadowed(deny, winner *permission.Rule) {
	related := a.placeOf(winner)
	f := finding{
		severity: report.Warning, at: a.placeOf(deny), related: &related, cause: related.String(), subject: code(deny),
		message: fmt.Sprintf("%s is shadowed, and never applies: the last matching rule wins, "+
			"and the later %s matches all that it does.", code(deny), code(winner)),
		remedy: "Put the broad rule first and the deny after it.",
	}
	if winner.Agent != deny.Agent {
		f.message = fmt.Sprintf("%s does not hold for the agent %s: its own rules come last, "+
			"and its %s matches all that the deny does.", code(deny), winner.Agent, code(winner))
		f.remedy = "Remove the agent's rule, or repeat the deny after it."
	}
	if winner.Effect == permission.Allow {
		f.severity = report.Error
	}
	a.add(f)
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
