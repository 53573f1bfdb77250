package permission

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

func baseV2(agent string) []*Rule {
	return builtIn(agent, "read *.env ask", "read *.env.* ask", "read *.env.example allow")
}

func agentsV2(home string) []*Agent {
	explore := builtIn("explore", "* * deny", "shell * allow", "grep * allow",
		"glob * allow", "webfetch * allow", "websearch * allow", "read * allow")
	plans := filepath.Join(home, ".opencode", "plan", "*")
	return []*Agent{
		{Name: "build", Rules: builtIn("build", "question * allow")},
		{Name: "general", subagent: true, Rules: builtIn("general", "question * deny", "subagent * deny")},
		{
			Name: "explore", subagent: true, Rules: slices.Concat(explore, baseV2("explore"),
				builtIn("explore", "subagent * deny", "external_directory * allow")),
		},
		{Name: "compaction", hidden: true},
		{Name: "title", hidden: true, Rules: builtIn("title", "* * deny")},
		{Name: "summary", hidden: true, Rules: builtIn("summary", "* * deny")},
		{Name: "plan", Rules: builtIn("plan", "question * allow", "edit * deny", "edit "+plans+" allow")},
	}
}

// A document is v2's reading of a config source or a Markdown agent.
type document struct {
	path   string
	system bool
	*jsonc.Node
}

func (r *Rules) loadV2(env host.Env, overlay config.Overlay) {
	r.Setup = config.LoadV2(env).Under(env, overlay)
	var documents []document
	inOrder(r.Setup, func(source config.Source) {
		if source.Err != nil {
			r.Problems = append(r.Problems, broken(source.Path, source.Err, "v2 runs without this file."))
			return
		}
		reading, losses := native.Read(source.Root)
		r.noteLosses(source.Path, losses, "tools", "permission", "permissions", "policies", "agent", "agents", "mode")
		documents = append(documents, document{source.Path, source.Layer == config.System, reading})
	}, func(file config.Markdown) {
		if file.Err != nil {
			r.Problems = append(r.Problems, broken(file.Path, file.Err, "v2 runs without this agent."))
			return
		}
		if file.BareCR {
			r.Problems = append(r.Problems, Problem{Path: file.Path, Line: 1, Text: BareCRProblem})
		}
		agent, losses := native.ReadAgent(file.Root)
		if r.noteLosses(file.Path, losses); agent == nil {
			return
		}
		if file.Mode {
			agent.Set("mode", jsonc.NewString("primary"))
		}
		documents = append(documents, document{
			path: file.Path, Node: jsonc.NewObject(jsonc.NewObject(agent.Named(file.ID)).Named("agents")),
		})
	})

	wanted := ""
	for _, doc := range documents {
		r.Shared = append(r.Shared, r.rulesV2(doc.path, "", doc.Get("permissions"))...)
		if name := doc.Get("default_agent"); name != nil {
			wanted = name.Text
		}
	}
	r.gatherAgentsV2(documents)
	r.gatherPolicies(documents)
	r.chooseDefault(wanted)
}

func (r *Rules) gatherAgentsV2(documents []document) {
	base := append(builtIn("", "* * allow"), baseV2("")...)
	for _, agent := range agentsV2(r.home) {
		agent.Rules = slices.Concat(base, agent.Rules, r.Shared)
		r.addAgent(agent)
	}
	for _, doc := range documents {
		for _, entry := range doc.Get("agents").Members() {
			if agent := r.configure(entry, "disabled", slices.Concat(base, r.Shared)); agent != nil {
				agent.Rules = append(agent.Rules, r.rulesV2(doc.path, entry.WrittenKey(), entry.Get("permissions"))...)
			}
		}
	}
	for _, agent := range r.Agents {
		agent.Rules = append(agent.Rules, builtIn("", "browser * deny", "skill browser deny")...)
	}
}

// configure applies an entry, all but its rules, and returns its agent, or nil if it removes the agent.
func (r *Rules) configure(entry *jsonc.Node, disableKey string, initial []*Rule) *Agent {
	agent := r.Agent(entry.Key)
	if entry.Get(disableKey).True() {
		r.Agents = slices.DeleteFunc(r.Agents, func(a *Agent) bool { return a == agent })
		delete(r.byName, entry.Key)
		return nil
	}
	if agent == nil {
		agent = &Agent{Name: entry.Key, Rules: initial}
		r.addAgent(agent)
	}
	if mode := entry.Get("mode"); mode != nil {
		agent.subagent = mode.Text == "subagent"
	}
	if hidden := entry.Get("hidden"); hidden != nil {
		agent.hidden = hidden.True()
	}
	return agent
}

// gatherPolicies puts the strongest last. Between files the order of rules is reversed, and the system's still win.
func (r *Rules) gatherPolicies(documents []document) {
	var system []*Rule
	for _, doc := range documents {
		policies := slices.DeleteFunc(r.rulesV2(doc.path, "", doc.Get("policies")), func(p *Rule) bool {
			return p.Action != "tool.use"
		})
		if doc.system {
			system = append(system, policies...)
		} else {
			r.policies = append(policies, r.policies...)
		}
	}
	r.policies = append(r.policies, system...)
}

func (r *Rules) rulesV2(path, agent string, list *jsonc.Node) (rules []*Rule) {
	for _, item := range list.Items() {
		rule := newRule(path, item.Line, item.Get("action"), item.Get("resource"), item.Get("effect").Text)
		rule.Agent = agent
		if rule.Action == "read" || rule.Action == "edit" || rule.Action == externalDirectory {
			rule.Resource = r.expandHomeV2(rule.Resource)
		}
		rules = append(rules, rule)
	}
	return rules
}

func (r *Rules) expandHomeV2(pattern string) string {
	if pattern == "~" || pattern == "$HOME" {
		return r.home
	}
	for _, prefix := range []string{"~/", "$HOME/", `$HOME\`} {
		if rest, ok := strings.CutPrefix(pattern, prefix); ok {
			if strings.HasSuffix(rest, "/") {
				return filepath.Join(r.home, rest) + "/"
			}
			return filepath.Join(r.home, rest)
		}
	}
	return pattern
}

// inOrder visits the sources and the Markdown agents of a setup, lowest precedence first.
func inOrder(setup *config.Setup, source func(config.Source), agent func(config.Markdown)) {
	for i := 0; i <= len(setup.Sources); i++ {
		for _, dir := range setup.Dirs {
			if dir.After == i {
				for _, file := range dir.Agents() {
					agent(file)
				}
			}
		}
		if i < len(setup.Sources) {
			source(setup.Sources[i])
		}
	}
}
