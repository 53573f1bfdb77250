package permission

import (
	"fmt"
	"slices"

	"github.com/lore/lore/internal/opencode/config"
)

// A Decision is the answer to a request: the strictest effect of its checks.
type Decision struct {
	Effect Effect
	Checks []Check
	Reason string // Why the answer is not that of the checks alone, if so.
}

// A Check is one lookup in the rules. A shell line or an outside path takes several.
type Check struct {
	Action, Resource string
	Effect           Effect
	Rule             *Rule
	Beaten           []*Rule // The other rules that match, strongest first.
}

// Deciding returns the first check that has the decision's effect, or nil.
func (d Decision) Deciding() *Check {
	if i := slices.IndexFunc(d.Checks, func(c Check) bool { return c.Effect == d.Effect }); i >= 0 {
		return &d.Checks[i]
	}
	return nil
}

// Decide answers a request. The action has v2's name or v1's, under either version. The resource is a whole line for
// "shell", and a path from the start folder for "read" and "edit". Only v1 gives an error: for a line that lore cannot
// split as its forgiving parser would.
func (r *Rules) Decide(agent, action, resource string) (Decision, error) {
	actor := r.Agent(agent)
	if actor == nil {
		return Decision{
			Effect: Deny,
			Reason: fmt.Sprintf("There is no agent %q, and an unknown agent is denied everything.", agent),
		}, nil
	}
	action = r.ActionName(action)
	requests, err := r.requests(action, resource)
	if err != nil && r.Setup.Version == config.V1 {
		return Decision{}, fmt.Errorf("lore cannot tell how v1 splits this line: %w", err)
	} else if err != nil {
		return Decision{
			Effect: Deny, Reason: fmt.Sprintf("The call fails whatever the rules say, "+
				"since the line cannot be scanned: %v.", err),
		}, nil
	}
	decision := Decision{Effect: Allow}
	for _, request := range requests {
		decision.add(r.check(actor, request))
	}
	if off := actor.switchedOff(action); off != nil && decision.Effect != Deny {
		decision.add(Check{Action: action, Resource: "*", Effect: Deny, Rule: off})
		decision.Reason = "The last rule for this action denies everything, so the tool is not offered at all."
	} else if len(requests) == 0 {
		decision.Reason = "The line holds no command that needs permission."
	}
	return decision, nil
}

func (d *Decision) add(check Check) {
	if d.Checks = append(d.Checks, check); check.Effect.Stricter(d.Effect) {
		d.Effect = check.Effect
	}
}

func (r *Rules) check(agent *Agent, request request) Check {
	var matching []*Rule
	for _, rule := range slices.Backward(agent.Rules) {
		if rule.Matches(request.action, request.resource) {
			matching = append(matching, rule)
		}
	}
	// A policy can only deny. One that allows does no more than cancel a weaker policy.
	for _, policy := range slices.Backward(r.policies) {
		if Match(policy.Resource, request.action+":"+request.resource) {
			if policy.Effect == Deny {
				matching = slices.Insert(matching, 0, policy)
			}
			break
		}
	}
	// The first built-in rule matches everything.
	return Check{
		Action: request.action, Resource: request.resource,
		Effect: matching[0].Effect, Rule: matching[0], Beaten: matching[1:],
	}
}

// switchedOff returns the rule that takes an action's tool away from the agent, or nil.
func (a *Agent) switchedOff(action string) *Rule {
	for _, rule := range slices.Backward(a.Rules) {
		if Match(rule.Action, action) {
			if rule.Resource == "*" && rule.Effect == Deny {
				return rule
			}
			break
		}
	}
	return nil
}
