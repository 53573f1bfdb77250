package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/mcp"
	"github.com/lore/lore/internal/memory/recall"
)

type mcpOptions struct{ projectOptions }

func newMCPCommand(a *app) *cobra.Command {
	var o mcpOptions
	cmd := &cobra.Command{
		Use:   "mcp [DIR]",
		Short: "Serve search, guidance and conflicts to an agent",
		Long: `Serve the project's guidance to an agent, as an MCP server on standard input and
output. Its tools are search, guidance, memory and conflicts. They only read,
and they see later imports without a restart.

Exit codes: 0 the client has left; 2 wrong usage, or a protocol error.`,
		Example: `  # In opencode.json:
  {"mcp": {"servers": {"lore": {"type": "local", "command": ["lore", "mcp"]}}}}`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, a.dirArg(args)) },
	}
	o.addFlags(cmd)
	return cmd
}

func (o *mcpOptions) run(ctx context.Context, a *app, dir string) error {
	server := mcp.Server{
		Version: buildVersion(), StoreDir: a.storeDir(), Agent: recall.OnlyAgent(o.agent),
		OpenProject: func() (*workspace.Workspace, error) { return o.open(a, dir) },
	}
	if _, err := server.OpenProject(); err != nil {
		return err
	}
	return server.Serve(ctx, a.stdin, a.stdout)
}
