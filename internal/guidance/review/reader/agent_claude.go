package reader

import (
	"context"
	"encoding/json"
	"fmt"
)

// askClaude runs Claude Code 2.1. Safe mode leaves out every CLAUDE.md, hook, plugin and MCP server.
func (a agent) askClaude(ctx context.Context, text string) (string, error) {
	stdout, stderr, err := execute(ctx, a.env, text, a.program, a.withModel(
		"--print", "--output-format=json", "--tools=", "--safe-mode", "--strict-mcp-config", "--no-session-persistence",
		"--system-prompt=You review text, and answer with JSON.")...)
	var result struct {
		Result  string
		IsError bool   `json:"is_error"`
		Stop    string `json:"stop_reason"`
	}
	switch {
	case json.Unmarshal([]byte(stdout), &result) != nil:
		return "", explain(fmt.Sprint(stderr, " ", stdout, " ", err))
	case result.IsError:
		return "", explain(result.Result)
	case result.Stop == "max_tokens":
		return "", errCutOff
	}
	return result.Result, nil
}
