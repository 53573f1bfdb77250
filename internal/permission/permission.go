// Package permission decides a request as OpenCode would: v2 as of 2.2.5, and v1 as of 1.19.5.
//
// [Load] gathers the rules for a directory, and [Rules.Decide] answers a request with the rules that led there.
// Plugins, saved "always" approvals and an organisation's remote config are not seen.
package permission

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/repository"
)

// Rules is what one version of OpenCode goes by when it starts in a directory.
type Rules struct {
	Setup    *config.Setup
	Shared   []*Rule   // The user's top-level rules, in order.
	Agents   []*Agent  // Those that exist, built-in ones first.
	Default  string    // The agent of a session that names none.
	Problems []Problem // v2 runs without what they name. v1 refuses to start, and the rules here are those of the rest.

	start, root, home string // root is "" outside a repository.
	policies          []*Rule
	byName            map[string]*Agent
}

// An Agent has a complete list of rules, of which the last that matches wins.
type Agent struct {
	Name  string
	Rules []*Rule

	subagent, hidden bool
}

// A Problem is a part of the config that bears on permissions and cannot be used.
type Problem struct {
	Path string
	Line int
	Text string // A sentence.

	Unread bool // The file is past a limit of lore's. OpenCode may well read it, so no decision can be trusted.
}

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

// Load reads the rules for env.Dir.
func Load(env host.Env, version config.Version) *Rules {
	env.Dir = host.RealPath(env.Dir)
	r := &Rules{start: env.Dir, home: env.Home, byName: map[string]*Agent{}}
	if version == config.V1 {
		r.root = repository.Around(env.Dir).Top
		r.loadV1(env)
	} else {
		r.root = rootV2(env.Dir)
		r.loadV2(env)
	}
	return r
}

// Root returns the top of the repository, or "" outside one.
func (r *Rules) Root() string { return r.root }

// Start returns the real path of the folder that OpenCode starts in.
func (r *Rules) Start() string { return r.start }

// StartedIn returns the same rules for a session that starts in another folder of the repository.
func (r *Rules) StartedIn(dir string) *Rules {
	moved := *r
	moved.start = dir
	return &moved
}

// Agent returns the agent with the given name, or nil.
func (r *Rules) Agent(name string) *Agent {
	return r.byName[name]
}

func (r *Rules) addAgent(agent *Agent) {
	r.Agents, r.byName[agent.Name] = append(r.Agents, agent), agent
}

// AgentNames returns the names of the agents.
func (r *Rules) AgentNames() (names []string) {
	for _, agent := range r.Agents {
		names = append(names, agent.Name)
	}
	return names
}

// Decide answers a request. The action has v2's name or v1's, under either version. The resource is a whole line for
// "shell", and a path from the start folder for "read" and "edit". Only v1 gives an error: for a line that lore cannot
// split as its forgiving parser would.
func (r *Rules) Decide(agent, action, resource string) (Decision, error) {
	actor := r.Agent(agent)
	if actor == nil {
		return Decision{Effect: Deny, Reason: fmt.Sprintf("There is no agent %q, and an unknown agent is denied everything.", agent)}, nil
	}
	action = r.ActionName(action)
	requests, err := r.requests(action, resource)
	if err != nil && r.Setup.Version == config.V1 {
		return Decision{}, fmt.Errorf("lore cannot tell how v1 splits this line: %w", err)
	} else if err != nil {
		return Decision{Effect: Deny, Reason: fmt.Sprintf("The call fails whatever the rules say, since the line cannot be scanned: %v.", err)}, nil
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
	return Check{Action: request.action, Resource: request.resource, Effect: matching[0].Effect, Rule: matching[0], Beaten: matching[1:]}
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

// chooseDefault takes the wanted agent if a session can start with it, else "build", else the first that can.
func (r *Rules) chooseDefault(wanted string) {
	r.Default = "build"
	for _, agent := range slices.Concat([]*Agent{r.Agent(wanted), r.Agent("build")}, r.Agents) {
		if agent != nil && !agent.subagent && !agent.hidden {
			r.Default = agent.Name
			return
		}
	}
}

// rootV2 also knows Mercurial, where that is nearer than git.
func rootV2(dir string) string {
	for _, above := range host.Upward(dir, "") {
		if host.Exists(filepath.Join(above, ".git")) {
			return repository.Around(above).Top
		} else if host.Exists(filepath.Join(above, ".hg")) {
			return above
		}
	}
	return ""
}

func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
