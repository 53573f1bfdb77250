package upgrade

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
	"github.com/lore/lore/internal/opencode/permission"
)

// This file has the edits that are tried as a fix to the rules.

// A ruleEdit changes the rules at the top of a config, or those of one agent.
type ruleEdit struct {
	file   *file
	agent  string // Empty for the top level.
	change func(holder *jsonc.Node, inV2Syntax bool) bool

	retires bool // It removes a rule, behind which there may be another to remove.
}

func (e ruleEdit) apply(root *jsonc.Node) bool {
	holder, syntaxes := root, native.Syntaxes
	if e.file.kind == agentFile {
		syntaxes = native.AgentSyntaxes
	}
	v1, v2 := syntaxes(root)
	inV2Syntax := v2 && !v1
	if e.file.kind == configFile && e.agent != "" {
		holder, inV2Syntax = agentEntry(root, e.agent, inV2Syntax)
	}
	return holder.Is(jsonc.Object) && e.change(holder, inV2Syntax || holder.Get("permissions") != nil)
}

// agentEntry returns the entry of a config that counts for an agent, which it adds if there is none.
func agentEntry(root *jsonc.Node, agent string, preferV2 bool) (entry *jsonc.Node, inV2Syntax bool) {
	for _, section := range []string{"agents", "mode", "agent"} {
		if entry := root.Get(section, agent); entry != nil {
			return entry, section == "agents"
		}
	}
	section := "agent"
	if preferV2 {
		section = "agents"
	}
	if !root.Ensure(section).Is(jsonc.Object) {
		return nil, false
	}
	return root.Get(section).Ensure(agent), preferV2
}

// A placing is where a new rule goes among those that are there.
type placing int

const (
	lastOfAction placing = iota
	firstOfAction
	lastOfAll
)

// tries returns the edits that may settle a request, the smallest first.
func (r *ruleFixer) tries(s state, q request) (edits []ruleEdit) {
	got, _ := s.v2.Decide(q.agent, q.action, q.resource)
	before, after := r.want[q].Deciding(), got.Deciding()
	// No rule makes v2 look at the paths that a command names.
	if before == nil || after == nil ||
		native.Action(before.Action) != after.Action && before.Effect != permission.Allow {
		return nil
	}
	old, now := before.Rule, after.Rule
	for _, f := range slices.Concat(r.editable(configFile), r.editable(agentFile)) {
		if f.path == now.Path && isIgnoredByV1(now) {
			edits = append(edits, ruleEdit{f, now.Agent, retire(now), true})
		}
	}
	var patterns []string
	for _, rule := range []*permission.Rule{old, now} {
		if !rule.Hidden && (rule == old || !rule.BuiltIn()) {
			patterns = append(patterns, rule.WrittenResource, rule.Resource)
		}
	}
	places := []placing{lastOfAction, firstOfAction, lastOfAll}
	if old.BuiltIn() {
		places = []placing{firstOfAction, lastOfAction, lastOfAll}
	}
	for _, holder := range r.holders(old, now, q.agent) {
		for _, pattern := range slices.Compact(patterns) {
			for _, place := range places {
				holder.change = put(r.v1.ActionName(after.Action), pattern, before.Effect, place)
				edits = append(edits, holder)
			}
		}
	}
	return edits
}

// holders returns where a rule may go: beside the one that v2 goes by, or else at the top of a config, the strongest
// first, or else in the agent's own entry. A project's rule is never copied into the user's own files.
func (r *ruleFixer) holders(old, now *permission.Rule, agent string) (holders []ruleEdit) {
	files := slices.Concat(r.editable(configFile), r.editable(agentFile))
	ofProject := slices.ContainsFunc(r.files, func(f *file) bool {
		return f.path == old.Path && f.layer == config.Project
	})
	files = slices.DeleteFunc(files, func(f *file) bool { return ofProject && f.layer != config.Project })
	for _, f := range files {
		switch {
		case f.path == now.Path && (!old.BuiltIn() || now.Agent != ""):
			holders = slices.Insert(holders, 0, ruleEdit{file: f, agent: now.Agent})
		case f.path == old.Path && old.Agent != "":
			holders = append(holders, ruleEdit{file: f, agent: agent})
		case f.kind == configFile && old.Agent == "":
			holders = append(holders, ruleEdit{file: f})
		}
	}
	for _, f := range files {
		if f.kind == configFile {
			holders = append(holders, ruleEdit{file: f, agent: agent})
		}
	}
	return holders
}

// isIgnoredByV1 reports whether a rule is on an action that only v2 takes for "edit".
func isIgnoredByV1(rule *permission.Rule) bool {
	return rule.WrittenAction != "edit" && native.Action(rule.WrittenAction) == "edit"
}

// retire turns the rules on an action into a comment.
func retire(rule *permission.Rule) func(*jsonc.Node, bool) bool {
	return func(holder *jsonc.Node, _ bool) bool {
		for _, key := range []string{"permission", "tools"} {
			if member := holder.Get(key, rule.WrittenAction); member != nil {
				holder.Get(key).CommentOut(member)
				return true
			}
		}
		return false
	}
}

// put adds a rule, whose action has v1's name.
func put(action, pattern string, effect permission.Effect, place placing) func(*jsonc.Node, bool) bool {
	return func(holder *jsonc.Node, inV2Syntax bool) bool {
		if strings.ContainsAny(action, "{}") {
			return false
		}
		value := jsonc.NewString(string(effect))
		if !inV2Syntax {
			return putInMap(holder.Ensure("permission"), action, value.Named(pattern), place)
		}
		if holder.Get("permissions") == nil {
			holder.Set("permissions", jsonc.NewArray())
		}
		list := holder.Get("permissions")
		at := len(list.Children)
		if place == firstOfAction {
			at = 0
		}
		rule := native.MakeRule(&jsonc.Node{}, jsonc.NewString(native.Action(action)), jsonc.NewString(pattern), value)
		list.Children = slices.Insert(list.Children, at, rule)
		return list.Is(jsonc.Array)
	}
}

func putInMap(rules *jsonc.Node, action string, rule *jsonc.Node, place placing) bool {
	if !spread(rules) {
		return false
	}
	own := rules.Get(action)
	switch {
	case own == nil && rule.Key == "*":
		own = rules.Set(action, rule)
	case own == nil:
		own = rules.Set(action, jsonc.NewObject(rule).OneLine())
	case own.Is(jsonc.String) && rule.Key == "*":
		own.Become(rule)
	case !spread(own):
		return false
	default:
		rule.Adopt(own.Remove(rule.Key))
		if place == firstOfAction {
			own.Children = slices.Insert(own.Children, 0, rule)
		} else {
			own.Children = append(own.Children, rule)
		}
	}
	if place == lastOfAll {
		rules.Replace(own)
		rules.Children = append(rules.Children, own)
	}
	return true
}

// spread turns "ask" into {"*": "ask"}, and reports whether the value is then a map.
func spread(value *jsonc.Node) bool {
	if value.Is(jsonc.String) {
		value.Reshape(jsonc.Object, value.Bare().Named("*")).OneLine()
	}
	return value.Is(jsonc.Object)
}
