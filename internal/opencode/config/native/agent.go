package native

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/jsonc"
)

var hexColour = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#[0-9a-fA-F]{6}$`) })

func colour() shape {
	return scalar(jsonc.String, "a colour such as #336699", func(n *jsonc.Node) bool {
		return hexColour().MatchString(n.Text)
	})
}

func agentMode() shape { return words("subagent", "primary", "all") }

var agentFieldsV1 = sync.OnceValue(func() fields {
	themeColour := lost(Dropped, "a colour such as #336699",
		words("primary", "secondary", "accent", "success", "warning", "error", "info"))
	patterns := either(scalarOnly(effect()), record(effect()))
	return fields{
		"model": modelV1(), "variant": literal(text()), "temperature": number(), "top_p": number(), "prompt": text(),
		"tools": record(literal(boolean())), "disable": boolean(), "description": text(), "mode": agentMode(),
		"hidden": boolean(), "options": record(anything), "color": literal(either(colour(), themeColour)),
		"steps": whole(1), "maxSteps": whole(1), "name": dropped(anything),
		"permission": either(scalarOnly(effect()),
			open(fields{"question": effect(), "websearch": effect(), "doom_loop": effect()}, patterns)),
	}
})

// scalarOnly refuses a placeholder without quotes, which could stand for a whole map.
func scalarOnly(s shape) shape {
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if n.Is(jsonc.Placeholder) {
			return r.fail(path, n, WrittenOut)
		}
		return s(r, path, n)
	}
}

// agentV1 accepts any other key, since v1 passes those to the model.
func agentV1() shape {
	misplaced := withForeign(fields{}, "permissions", "permission",
		"system", "prompt", "disabled", "disable", "request", "options")
	return open(agentFieldsV1(), func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if s, ok := misplaced[n.Key]; ok {
			return s(r, path, n)
		}
		return n
	})
}

func agentFieldsV2() fields {
	return fields{
		"model": modelV2(), "system": text(), "description": text(), "mode": agentMode(), "hidden": boolean(),
		"request": object(fields{"headers": record(text()), "body": record(anything)}),
		"color":   either(colour(), lost(Dropped, "a colour such as #336699", anything)),
		"steps":   whole(1), "disabled": boolean(), "permissions": list(rule()),
	}
}

func agentV2() shape {
	known := withForeign(agentFieldsV2(), "permission", "permissions", "tools", "permissions", "prompt", "system",
		"disable", "disabled", "maxSteps", "steps", "temperature", "request.body", "top_p", "request.body",
		"options", "request.body", "variant", "model#variant")
	known["name"] = dropped(anything)
	return object(known)
}

func translateMode(agent *jsonc.Node) {
	translateAgent(agent)
	agent.Set("mode", jsonc.NewString("primary"))
}

func translateAgent(agent *jsonc.Node) {
	translateRequest(agent)
	translateModel(agent)
	translateAgentRules(agent)
	if agent.Get("steps") != nil {
		commentOut(agent, "maxSteps")
	}
	rename(agent, "prompt", "system", "disable", "disabled", "maxSteps", "steps")
	if colour := agent.Get("color"); colour != nil && !strings.HasPrefix(colour.Text, "#") {
		put(agent, jsonc.NewString("#aaaaaa"), "color") // What v2 shows for any colour of a theme.
	}
}

// translateRequest gathers what v1 sends to the model into request.body.
func translateRequest(agent *jsonc.Node) {
	body := jsonc.NewObject()
	request := jsonc.NewObject(body.Named("body")).Named("request")
	if options := agent.Get("options"); options != nil {
		body.Children, options.Children = options.Children, nil
		if len(body.Children) == 0 {
			agent.Dissolve(options)
		}
	}
	var rest []*jsonc.Node // The known keys, so never many.
	for _, member := range agent.Children {
		_, known := agentFieldsV1()[member.Key]
		switch {
		case member.Key == "options":
			request.Adopt(member)
		case !known || member.Key == "temperature" || member.Key == "top_p":
			body.Children = append(body.Children, member)
		default:
			rest = append(rest, member)
			continue
		}
		if !slices.Contains(rest, request) {
			request.Line, rest = member.Line, append(rest, request)
		}
	}
	agent.Children, body.Children = rest, overlay(body.Children)
}

// translateAgentRules differs from the top level: here a "permission" key takes the place of the same "tools" key.
func translateAgentRules(agent *jsonc.Node) {
	tools, permission := agent.Get("tools"), agent.Get("permission")
	if permission.Is(jsonc.String) {
		permission.Reshape(jsonc.Object, permission.Bare().Named("*"))
	}
	switches := tools.Members()
	for _, tool := range switches {
		if tool.Become(effectOf(tool)); tool.Key == "write" || tool.Key == "patch" {
			tool.Key = "edit"
		}
	}
	var rules []*jsonc.Node
	leftovers := jsonc.NewObject()
	// One by one, or whole-number keys would overtake the tools.
	for _, member := range overlay(append(switches, permission.Members()...)) {
		one := jsonc.NewObject(member)
		rules = append(rules, TakeRules(one)...)
		leftovers.Adopt(one)
	}
	home := permission
	if home == nil {
		home, tools = tools, nil
	}
	if home == nil {
		return
	}
	if tools != nil {
		tools.Children = nil
		home.Adopt(agent.Remove("tools"))
	}
	home.Named("permissions").Reshape(jsonc.Array, rules...).Adopt(leftovers)
	if len(rules) == 0 {
		agent.Dissolve(home)
	}
}
