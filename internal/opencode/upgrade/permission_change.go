package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/opencode/permission"
)

// A change is a request that the two versions answer differently, with the checks that decide it.
type change struct {
	example
	agent         string
	before, after *permission.Check
}

func permissionChange(a *audit) error {
	type cause struct {
		before, after spot
		action        string
	}
	seen := map[cause]bool{}
	changes, err := a.changes()
	for _, c := range changes {
		why := cause{spotOf(c.before.Rule), spotOf(c.after.Rule), c.action}
		if c.isAboutArguments() {
			why.after = spot{} // It is the same for every rule that lets a command through.
		}
		if !seen[why] {
			seen[why] = true
			a.reportChange(c)
		}
	}
	return err
}

// requests returns the examples of each agent's rules. The top-level rules work alike for all agents but those with
// built-in rules before them, so their examples go to the others only for a thorough comparison.
func (a *audit) requests(thorough bool) (all []request) {
	shared := a.examples(slices.Concat(a.v1.Shared, a.pastV2.Shared))
	if thorough {
		shared = append(shared, outsideExample())
	}
	others := slices.DeleteFunc(a.v1.AgentNames(), func(name string) bool { return name == a.v1.Default })
	for _, agent := range append([]string{a.v1.Default}, others...) {
		examples := a.examples(slices.Concat(ownRules(a.v1.Agent(agent)), ownRules(a.pastV2.Agent(agent))))
		if slices.Contains([]string{a.v1.Default, "plan", "explore", "general"}, agent) || thorough && examples != nil {
			examples = slices.Concat(shared, examples)
		}
		for _, e := range examples {
			all = append(all, request{agent, e})
		}
	}
	return all
}

// changes returns the requests that v2 answers otherwise than v1 did. Their rules are those from before any conversion.
func (a *audit) changes() (all []change, err error) {
	if a.madeForV2() {
		return nil, nil
	}
	for _, q := range a.requests(false) {
		if err := a.ctx.Err(); err != nil {
			return nil, err
		}
		c, ok := a.compare(a.v1, a.pastV2, q.agent, q.example)
		if !ok {
			continue
		}
		now, _ := a.v2.Decide(q.agent, q.action, q.resource)
		if now.Effect == c.after.Effect && a.today(c.before.Rule) != nil && a.today(c.after.Rule) != nil {
			all = append(all, c)
		}
	}
	return all, nil
}

// compare returns the change for a request, if there is one that the user's v1 rules have a part in.
func (a *audit) compare(v1, v2 *permission.Rules, agent string, e example) (change, bool) {
	before, err := v1.Decide(agent, e.action, e.resource)
	after, _ := v2.Decide(agent, e.action, e.resource)
	c := change{e, agent, before.Deciding(), after.Deciding()}
	if err != nil || before.Effect == after.Effect || c.before == nil || c.after == nil {
		return c, false
	}
	if !c.before.Rule.BuiltIn() {
		return c, true
	}
	// That v1 asks about outside paths is for external-paths to say.
	outside := c.before.Action == "external_directory" && c.after.Effect == permission.Allow
	return c, !outside && !c.after.Rule.BuiltIn() && !a.inV2Syntax(c.after.Rule)
}

// isAboutArguments reports whether v1 went by a path that a command names.
func (c change) isAboutArguments() bool {
	return c.before.Action == "external_directory" && c.action == "shell" && c.after.Action == "shell"
}

func (c change) summary(defaultAgent string) string {
	return fmt.Sprintf("%s: %s in v1, %s in v2%s.", c.example, c.before.Effect, c.after.Effect, c.who(defaultAgent))
}

func (c change) who(defaultAgent string) string {
	name := cmp.Or(c.before.Rule.Agent, c.after.Rule.Agent)
	if c.agent != defaultAgent || !c.before.Rule.BuiltIn() && name != "" {
		return " for the agent " + cmp.Or(name, c.agent)
	}
	return ""
}

func (a *audit) reportChange(c change) {
	old, now := a.today(c.before.Rule), a.today(c.after.Rule)
	own, other := old, now
	if own.BuiltIn() {
		own, other = other, own
	}
	reason, remedy := a.explain(c)
	f := finding{
		severity: report.Warning, at: a.placeOf(own), message: c.summary(a.v1.Default) + " " + reason, remedy: remedy,
		cause: fmt.Sprint(c.before.Effect, c.after.Effect, reason),
	}
	if !now.BuiltIn() && !isIgnoredByV1(c.after.Rule) { // One rule can defeat many.
		f.cause, f.subject = fmt.Sprint(c.before.Effect, spotOf(now)), c.String()
	}
	if c.before.Effect == permission.Deny {
		f.severity = report.Error
	}
	if !other.BuiltIn() && spotOf(other) != spotOf(own) {
		related := a.placeOf(other)
		f.related = &related
	}
	a.changed[spotOf(c.before.Rule)], a.defeats[[2]spot{spotOf(old), spotOf(now)}] = true, true
	a.add(f)
}

func describe(rule *permission.Rule) string {
	if rule.BuiltIn() {
		return "the built-in rule " + code(rule)
	}
	return code(rule)
}

// explain names the difference between the versions that lies behind a change, and the way out.
func (a *audit) explain(c change) (reason, remedy string) {
	old, now := c.before.Rule, c.after.Rule
	stillMatches := slices.ContainsFunc(c.after.Beaten, func(rule *permission.Rule) bool {
		return spotOf(rule) == spotOf(old)
	})
	switch {
	case c.isAboutArguments():
		return "v2 does not check the paths that a command names against external_directory.",
			"Deny or ask for such commands with shell rules."
	case now.Action == "tool.use":
		return "v2 applies the policy " + code(now) + ", which v1 ignores.", "Remove the policy, unless it is meant."
	case isIgnoredByV1(now) && !loads(a.v1, now, "edit"):
		return fmt.Sprintf("v1 ignores %s, and v2 takes it for a rule on every edit.", code(now)),
			`Write the rule that you mean under "edit", and remove this one.`
	case stillMatches && !old.BuiltIn():
		return fmt.Sprintf("v1 merges rules by key, so that %s decides. v2 appends them, so that the later %s wins.",
				code(old), code(now)),
			fmt.Sprintf("Repeat %s after %s, or remove the latter.", code(old), code(now))
	case !old.BuiltIn() && !loads(a.pastV2, old, ""):
		return fmt.Sprintf("v2 does not load %s, so %s decides.", code(old), describe(now)),
			"Move the rule to where v2 reads it; another finding says why it is lost."
	case !old.BuiltIn() && strings.ContainsAny(old.Action, "*?") && !permission.Match(old.Action, c.action):
		return fmt.Sprintf("The action of %s covered v1's name, and v2 calls this action %q.", code(old), c.action),
			fmt.Sprintf("Name the action exactly, as %q.", c.before.Action)
	case takesPath(c.action) && c.before.Action == c.after.Action && c.before.Resource != c.after.Resource:
		return fmt.Sprintf("v1 matches rules against %s, and v2 against %s.",
				code(c.before.Resource), code(c.after.Resource)),
			"Write the pattern for the path as v2 names it: from the start folder, or absolute outside the project."
	case !now.BuiltIn() && !loads(a.v1, now, ""):
		return fmt.Sprintf("v2 applies %s, which v1 does not load or merges away.",
			code(now)), "Remove that rule, unless it is meant."
	}
	return fmt.Sprintf("v1 goes by %s, and v2 by %s.", describe(old), describe(now)),
		fmt.Sprintf("Add the rule that you mean after the others, and confirm it with lore permission %s.", c.action)
}

// loads reports whether a version loads a rule, under the given action if there is one.
func loads(rules *permission.Rules, rule *permission.Rule, action string) bool {
	return slices.ContainsFunc(userRules(rules), func(other *permission.Rule) bool {
		return spotOf(other) == spotOf(rule) && (action == "" || other.Action == action)
	})
}
