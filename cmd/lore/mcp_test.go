package main

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestMCP(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", "## Setup\nUse pnpm to install dependencies.\n")
	w.write("web/AGENTS.md", "## Setup\nUse yarn to install dependencies.\n")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"},
		nil).Connect(t.Context(), &mcp.CommandTransport{Command: w.lore("mcp")}, nil)
	w.check(err)
	defer session.Close()

	tools, err := session.ListTools(t.Context(), nil)
	w.check(err)
	var names []string
	for _, tool := range tools.Tools {
		if tool.Annotations.ReadOnlyHint {
			names = append(names, tool.Name)
		}
	}
	if got := strings.Join(names, " "); got != "conflicts guidance memory search" {
		t.Errorf("the read-only tools are %s", got)
	}

	expect := func(tool, key, value, want, unwanted string) {
		t.Helper()
		result, err := session.CallTool(t.Context(),
			&mcp.CallToolParams{Name: tool, Arguments: map[string]string{key: value}})
		w.check(err)
		if text := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, want) ||
			strings.Contains(text, unwanted) {
			t.Errorf("%s %s: got %s, want %q without %q", tool, value, text, want, unwanted)
		}
	}
	id := w.memories("import")[0].ID
	expect("search", "query", "pnpm", id, "yarn")
	expect("memory", "id", id, "Use pnpm", "yarn")
	expect("memory", "id", "0000000000", "no memory has the id", "pnpm")
	expect("guidance", "path", "api/new.go", "Use pnpm", "yarn")
	expect("guidance", "path", "web/new.ts", "Use yarn", "outside")
	expect("guidance", "path", "../elsewhere", "outside the project", "pnpm")
	expect("conflicts", "path", "web", `"kind":"choice"`, "outside")
	expect("conflicts", "path", "api", `"conflicts":[]`, "yarn")

	// A guide that cannot be read is no clean result.
	w.write("huge/AGENTS.md", strings.Repeat("x", 3<<20))
	expect("conflicts", "path", "api", `"incomplete":true`, "yarn")
	w.write("huge/AGENTS.md", "")

	// The running server neither blocks an import nor misses it.
	for _, word := range []string{"tabs", "spaces"} {
		w.write(w.Home+"/.config/opencode/AGENTS.md", "Indent with "+word+".\n")
		w.memories("import", "--apply", "--global")
		expect("search", "query", "indent", word, "pnpm")
	}

	// Another agent's stored files are not its guidance, and what is new since the import has an id all the same.
	w.write("CLAUDE.md", "Plan before you edit.\n")
	w.memories("import", "--apply", "--agent", "claude")
	expect("guidance", "path", ".", "Indent with spaces", "Plan before")
	w.write("AGENTS.md", "## Git\nSign every commit.\n")
	expect("memory", "id", w.memories("import")[0].ID, "Sign every", "pnpm")

	session, err = mcp.NewClient(&mcp.Implementation{Name: "agent"},
		nil).Connect(t.Context(), &mcp.CommandTransport{Command: w.lore("mcp", "--agent", "claude")}, nil)
	w.check(err)
	defer session.Close()
	expect("search", "query", "plan pnpm", "Plan before", "pnpm")
}
