//go:build live

package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
)

func TestLiveOpenCodeCallsTheMCPServer(t *testing.T) {
	t.Parallel()
	model := livetest.NewModel(t, func(r livetest.Request) livetest.Reply {
		if r.Last().Text != "go" || !slices.Contains(r.Tools, "execute") {
			return livetest.Reply{Text: "done"}
		}
		// OpenCode 2 offers MCP tools to the model as functions of a script.
		code := `return await tools.lore.search({query: "refresh the exchange rates"})`
		return livetest.Reply{Calls: []livetest.Call{{Name: "execute", Arguments: map[string]any{"code": code}}}}
	})
	env := livetest.Home(t).With("OPENCODE_CONFIG_CONTENT=" + model.OpenCodeConfig())
	program, _ := json.Marshal(livetest.Lore(t))
	livetest.WriteFile(t, filepath.Join(env.Dir, "opencode.json"),
		`{"mcp": {"servers": {"lore": {"type": "local", "command": [`+string(program)+`, "mcp"]}}}}`)
	// OpenCode does not load this file at start, so only lore can have told the model of it.
	livetest.WriteFile(t, filepath.Join(env.Dir, "api", "AGENTS.md"),
		"Run `make rates` to refresh the exchange rates.\n")

	server := livetest.Serve(t, env)
	session := server.NewSession(t, env.Dir, map[string]any{"title": "t"})
	// OpenCode connects to its servers in the background, so the first calls may find no such tool.
	server.Until(t, "the model gets lore's answer", func() bool {
		server.Prompt(t, session, "go")
		return slices.ContainsFunc(model.Requests(), func(r livetest.Request) bool {
			return slices.ContainsFunc(r.Messages,
				func(m livetest.Message) bool { return m.Role == "tool" && strings.Contains(m.Text, "make rates") })
		})
	})
}
