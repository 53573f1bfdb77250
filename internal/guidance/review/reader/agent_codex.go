package reader

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
)

// codexTools are the features of Codex 0.177 that offer a tool or run a program.
var codexTools = []string{
	"shell_tool", "unified_exec", "view_image", "apps", "plugins", "hooks", "multi_agent", "goals", "sleep_tool",
	"browser_use", "computer_use", "image_generation", "tool_suggest", "memories", "shell_snapshot",
}

// askCodex runs Codex. It has no switch for all tools, so each is turned off, and its sandbox refuses any write.
func (a agent) askCodex(ctx context.Context, text string) (string, error) {
	args := []string{"exec", "--json", "--skip-git-repo-check", "--ephemeral", "--sandbox=read-only"}
	set := func(setting string) { args = append(args, "--config", setting) }
	set("approval_policy='never'")
	set("web_search='disabled'")
	for _, feature := range codexTools {
		set("features." + feature + "=false")
	}
	listed, stderr, err := execute(ctx, a.env, "", a.program, "mcp", "list", "--json", "--config",
		"features.plugins=false")
	var servers []struct{ Name string }
	if err := cmp.Or(err, json.Unmarshal([]byte(listed), &servers)); err != nil {
		return "", explain(fmt.Sprint("its MCP servers cannot be listed: ", stderr, " ", err))
	}
	for _, server := range servers {
		set("mcp_servers." + server.Name + ".enabled=false")
	}

	stdout, stderr, err := execute(ctx, a.env, text, a.program, append(a.withModel(args...), "-")...)
	type event struct {
		Type  string
		Item  struct{ Type, Text string }
		Error struct{ Message string }
	}
	answer := ""
	for e := range events[event](stdout) {
		switch {
		case e.Type == "turn.failed":
			return "", explain(e.Error.Message)
		case e.Item.Type == "agent_message":
			answer = e.Item.Text
		}
	}
	if err != nil {
		return "", explain(stderr + " " + err.Error())
	}
	return answer, nil
}
