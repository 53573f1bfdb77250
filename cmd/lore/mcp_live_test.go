//go:build live

package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/livetest"
)

func TestLiveOpenCodeCallsTheMCPServer(t *testing.T) {
	t.Parallel()
	model := livetest.NewModel(t, func(r livetest.Request) livetest.Reply {
		if r.HasRole("tool") || !slices.Contains(r.Tools, "lore_search") {
			return livetest.Reply{Text: "done"}
		}
		return livetest.Reply{Calls: []livetest.Call{{Name: "lore_search", Arguments: map[string]any{"query": "refresh the exchange rates"}}}}
	})
	env := livetest.Home(t).With("OPENCODE_CONFIG_CONTENT=" + model.OpenCodeConfig())
	program, _ := json.Marshal(livetest.Lore(t))
	livetest.WriteFile(t, filepath.Join(env.Dir, "opencode.json"),
		`{"mcp": {"servers": {"lore": {"type": "local", "command": [`+string(program)+`, "mcp"]}}}}`)
	// OpenCode does not load this file at start, so only lore can have told the model of it.
	livetest.WriteFile(t, filepath.Join(env.Dir, "api", "AGENTS.md"), "Run `make rates` to refresh the exchange rates.\n")

	livetest.Run(t, env, livetest.OpenCode(t), "run", "--standalone", "--auto", "--title", "t", "-m", livetest.ModelName, "go")

	requests := model.Requests()
	if last := requests[len(requests)-1]; last.Last().Role != "tool" || !strings.Contains(last.Last().Text, "make rates") {
		t.Errorf("the model had the tools %v, and last got %+v", last.Tools, last.Last())
	}
}
