package permission

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// PermissionVariable holds rules that only v1 reads.
const PermissionVariable = "OPENCODE_PERMISSION"

// A mergerV1 joins v1's sources. Where v2 appends lists, v1 merges maps: a later value takes an earlier key's place.
type mergerV1 struct {
	*Rules
	config *jsonc.Node
	origin map[*jsonc.Node]string
}

func (r *Rules) loadV1(env host.Env, overlay config.Overlay) {
	r.Setup = config.LoadV1(env, r.root).Under(env, overlay)
	m := &mergerV1{Rules: r, config: jsonc.NewObject(), origin: map[*jsonc.Node]string{}}
	inOrder(r.Setup, func(source config.Source) {
		if errors.Is(source.Err, config.ErrMissingFile) { // The rules are those that v1 has once the file is there.
			m.Problems = append(m.Problems, broken(source.Path, source.Err, ""))
			source = withoutMissingFiles(env, source, overlay)
		}
		m.addSource(source)
	}, m.addMarkdown)
	for _, mode := range m.config.Get("mode").Members() {
		mode.Set("mode", jsonc.NewString("primary"))
		merge(m.config.Ensure("agent"), jsonc.NewObject(mode))
	}
	if doc, err := jsonc.Parse([]byte(env.Get(PermissionVariable))); err == nil && doc.Root.Is(jsonc.Object) {
		m.add(PermissionVariable, jsonc.NewObject(doc.Root.Named("permission")))
	}
	shared := toolRules(m.config.Get("tools"))
	merge(shared, m.config.Get("permission"))
	r.Shared = m.rules("", shared)

	base, last := baseV1(env)
	for _, agent := range agentsV1(env, cmp.Or(r.root, string(filepath.Separator)), base) {
		agent.Rules = slices.Concat(base, agent.Rules, r.Shared)
		r.addAgent(agent)
	}
	for _, entry := range m.config.Get("agent").Members() {
		if agent := r.configure(entry, "disable", slices.Concat(base, r.Shared)); agent != nil {
			agent.Rules = append(agent.Rules, m.rules(entry.WrittenKey(), entry.Get("permission"))...)
		}
	}
	for _, agent := range r.Agents {
		agent.Rules = append(agent.Rules, last)
	}
	r.chooseDefault(m.config.Get("default_agent").Str())
}

// withoutMissingFiles reads a source again as v2 does, for which a missing {file:} is an empty string.
func withoutMissingFiles(env host.Env, source config.Source, overlay config.Overlay) config.Source {
	text := []byte(env.Get(config.ContentPath))
	if source.Layer != config.Content {
		text, _ = overlay.Read(source.Path) // It has just been read.
	}
	again := &config.Setup{Version: config.V2, Sources: []config.Source{source}}
	return again.Under(env, config.Overlay{source.Path: string(text)}).Sources[0]
}

// baseV1 returns the rules that come before all others, and the one that comes after them.
func baseV1(env host.Env) (base []*Rule, last *Rule) {
	output := "external_directory " + filepath.Join(config.Locate(env).Data, "tool-output", "*") + " allow"
	scratch := "external_directory " + filepath.Join(cmp.Or(env.Get("TMPDIR"), "/tmp"), "opencode", "*") + " allow"
	return builtIn("", "* * allow", "doom_loop * ask", "external_directory * ask", output, scratch, "question * deny",
		"plan_enter * deny", "plan_exit * deny", "read * allow",
		"read *.env ask", "read *.env.* ask", "read *.env.example allow",
	), builtIn("", output)[0]
}

func agentsV1(env host.Env, top string, base []*Rule) []*Agent {
	plans := filepath.Join(config.Locate(env).Data, "plans")
	relative, _ := filepath.Rel(top, plans)
	explore := builtIn("explore", "* * deny", "grep * allow", "glob * allow", "list * allow", "bash * allow",
		"webfetch * allow", "websearch * allow", "read * allow")
	outside := slices.DeleteFunc(slices.Clone(base), func(rule *Rule) bool { return rule.Action != externalDirectory })
	return []*Agent{
		{Name: "build", Rules: builtIn("build", "question * allow", "plan_enter * allow")},
		{Name: "plan", Rules: builtIn("plan", "question * allow", "plan_exit * allow", "task general deny",
			"external_directory "+plans+"/* allow", "edit * deny",
			"edit .opencode/plans/*.md allow", "edit "+relative+"/*.md allow")},
		{Name: "general", subagent: true, Rules: builtIn("general", "todowrite * deny")},
		{Name: "explore", subagent: true, Rules: append(explore, outside...)},
		{Name: "compaction", hidden: true, Rules: builtIn("compaction", "* * deny")},
		{Name: "title", hidden: true, Rules: builtIn("title", "* * deny")},
		{Name: "summary", hidden: true, Rules: builtIn("summary", "* * deny")},
	}
}

func (m *mergerV1) addSource(source config.Source) {
	if source.Err != nil {
		m.Problems = append(m.Problems, broken(source.Path, source.Err, ""))
		return
	}
	if rules := native.RulesV2(source.Root); rules != nil {
		m.Problems = append(m.Problems, Problem{
			Path: source.Path, Line: rules.Line, Text: `"permissions" is v2's syntax.`,
		})
	}
	_, losses := native.Read(source.Root)
	for _, loss := range losses {
		if loss.Reason == native.Invalid &&
			slices.Contains([]string{"tools", "permission", "agent", "mode"}, loss.Top()) {
			m.refuse(source.Path, &loss)
		}
	}
	root := source.Root.Clone()
	spread(root.Get("permission"))
	for _, agent := range slices.Concat(root.Get("agent").Members(), root.Get("mode").Members()) {
		foldTools(agent)
	}
	for _, agent := range root.Get("agents").Members() { // v1 takes what it can of these.
		if agent.Is(jsonc.Object) && root.Get("agent", agent.Key) == nil {
			agent.Remove("permission")
			if disabled := agent.Get("disabled"); disabled != nil {
				disabled.Key = "disable"
			}
			root.Ensure("agent").Set(agent.Key, agent)
		}
	}
	m.add(source.Path, root)
}

func (m *mergerV1) addMarkdown(file config.Markdown) {
	if config.BlankInV1(file.Err) {
		file.Root = jsonc.NewObject()
	} else if file.Err != nil {
		return
	}
	fault := native.Sections()[0].Fault(file.Root)
	if fault != nil && fault.Detail != native.WrittenOut {
		if !file.Mode {
			m.refuse(file.Path, fault)
		}
		return
	}
	if foldTools(file.Root); file.Mode {
		file.Root.Set("mode", jsonc.NewString("primary"))
	}
	name := cmp.Or(file.Root.Get("name").Str(), file.ID)
	m.add(file.Path, jsonc.NewObject(jsonc.NewObject(file.Root.Named(name)).Named("agent")))
}

func (m *mergerV1) refuse(path string, loss *native.Loss) {
	m.Problems = append(m.Problems, Problem{
		Path: path, Line: loss.Line, Text: fmt.Sprintf("%s must be %s.", loss.Path, loss.Detail),
	})
}

func (m *mergerV1) add(path string, root *jsonc.Node) {
	for _, node := range root.All() {
		m.origin[node] = path
	}
	merge(m.config, root)
}

// merge moves the members of source into target, and merges two objects under one key in the same way.
func merge(target, source *jsonc.Node) {
	target.Children = target.Members()
	position := make(map[string]int, len(target.Children))
	for i, member := range target.Children {
		position[member.Key] = i
	}
	for _, member := range source.Members() {
		switch i, ok := position[member.Key]; {
		case !ok:
			target.Children = append(target.Children, member)
		case target.Children[i].Is(jsonc.Object) && member.Is(jsonc.Object):
			merge(target.Children[i], member)
		default:
			target.Children[i] = member
		}
	}
}

// spread turns "permission": "ask" into a map.
func spread(permission *jsonc.Node) {
	if permission.Is(jsonc.String) {
		permission.Reshape(jsonc.Object, permission.Bare().Named("*"))
	}
}

// toolRules turns "tools" into a permission map, in place.
func toolRules(tools *jsonc.Node) *jsonc.Node {
	rules := jsonc.NewObject()
	for _, tool := range tools.Members() {
		if !tool.Is(jsonc.Bool) {
			continue
		}
		if tool.Key == "write" || tool.Key == "patch" {
			tool.Key = "edit"
		}
		effect := Deny
		if tool.True() {
			effect = Allow
		}
		tool.Become(jsonc.NewString(string(effect)))
		rules.Children = append(rules.Children, tool)
	}
	return rules
}

// foldTools puts an agent's "tools" at the front of its "permission".
func foldTools(agent *jsonc.Node) {
	if agent.Is(jsonc.Object) {
		rules, own := toolRules(agent.Remove("tools")), agent.Remove("permission")
		spread(own)
		rules.Children = append(rules.Children, own.Members()...)
		agent.Set("permission", rules)
	}
}

func (m *mergerV1) rules(agent string, permission *jsonc.Node) (rules []*Rule) {
	add := func(action, resource, effect *jsonc.Node) {
		if slices.Contains([]Effect{Allow, Ask, Deny}, Effect(effect.Str())) {
			rule := newRule(m.origin[effect], effect.Line, action.KeyString(), resource, effect.Text)
			rule.Agent, rule.Resource = agent, m.expandHomeV1(rule.Resource)
			rules = append(rules, rule)
		}
	}
	for _, action := range permission.Members() {
		add(action, jsonc.NewString("*"), action)
		for _, pattern := range action.Members() {
			add(action, pattern.KeyString(), pattern)
		}
	}
	return rules
}

// expandHomeV1 applies to every action, a shell's included.
func (r *Rules) expandHomeV1(pattern string) string {
	if pattern == "~" || strings.HasPrefix(pattern, "~/") {
		return r.home + pattern[1:]
	}
	if rest, ok := strings.CutPrefix(pattern, "$HOME"); ok {
		return r.home + rest
	}
	return pattern
}
