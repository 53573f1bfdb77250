package native

import (
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
)

// Action returns v2's name for an action that a v1 field names.
func Action(name string) string {
	switch name {
	case "bash":
		return "shell"
	case "task":
		return "subagent"
	case "write", "patch", "apply_patch":
		return "edit"
	}
	return name
}

func effect() shape { return words("allow", "ask", "deny") }

func rule() shape {
	return object(fields{"action": text(), "resource": text(), "effect": effect()}, "action", "resource", "effect")
}

func policy() shape {
	actions := words("provider.use", "tool.use", "integration.connect",
		"integration.use", "mcp.use", "skill.use", "plugin.use")
	return object(fields{"action": actions, "resource": text(), "effect": words("allow", "deny")},
		"action", "resource", "effect")
}

// MakeRule turns a node into a rule or a policy. The node keeps its line and its comments.
func MakeRule(n, action, resource, effect *jsonc.Node) *jsonc.Node {
	return n.Reshape(jsonc.Object, action.Named("action"), resource.Named("resource"), effect.Named("effect")).OneLine()
}

// TakeRules takes the valid rules out of a v1 "tools" or "permission" value, and returns them as v2 rules in the
// order in which they apply. What v2 drops stays behind; so a value that has become an empty object can be removed.
func TakeRules(value *jsonc.Node) (rules []*jsonc.Node) {
	if value == nil {
		return nil
	}
	valid := effect()
	if value.Key == "tools" {
		valid = literal(boolean())
	} else if value.Is(jsonc.String) && valid.accepts(value) {
		value.Reshape(jsonc.Object, value.Bare().Named("*"))
	}
	Deduplicate(value)
	taken := map[*jsonc.Node]bool{}
	for _, member := range value.Members() {
		switch {
		case member.Is(jsonc.Object) && value.Key != "tools":
			patterns := takePatterns(member)
			rules = append(rules, patterns...)
			if len(member.Children) == 0 && len(patterns) == 0 {
				value.Dissolve(member)
			} else if len(member.Children) == 0 {
				patterns[0].Adopt(member)
				taken[member] = true
			}
		case !member.Is(jsonc.Placeholder) && valid.accepts(member):
			rules = append(rules, MakeRule(member, actionOf(member), jsonc.NewString("*"), effectOf(member)))
			taken[member] = true
		}
	}
	value.Children = slices.DeleteFunc(value.Children, func(child *jsonc.Node) bool { return taken[child] })
	return rules
}

// takePatterns takes the valid rules out of one action's map.
func takePatterns(action *jsonc.Node) (rules []*jsonc.Node) {
	Deduplicate(action)
	var rest []*jsonc.Node
	valid := effect()
	for _, member := range action.Members() {
		if valid.accepts(member) {
			rules = append(rules, MakeRule(member, actionOf(action), member.KeyString(), member.Bare()))
		} else {
			rest = append(rest, member)
		}
	}
	if len(rules) > 0 {
		action.Children = rest
	}
	return rules
}

func actionOf(member *jsonc.Node) *jsonc.Node {
	action := member.KeyString()
	action.Text = Action(action.Text)
	return action
}

func effectOf(member *jsonc.Node) *jsonc.Node {
	switch {
	case member.True():
		return jsonc.NewString("allow")
	case member.False():
		return jsonc.NewString("deny")
	}
	return member.Bare()
}

// RulesV2 returns the first "permissions" key of a config, at its top or in an agent, or nil. v1 refuses to start
// with one.
func RulesV2(root *jsonc.Node) *jsonc.Node {
	for _, holder := range slices.Concat([]*jsonc.Node{root}, root.Get("agents").Members(),
		root.Get("agent").Members(), root.Get("mode").Members()) {
		if rules := holder.Get("permissions"); rules != nil {
			return rules
		}
	}
	return nil
}
