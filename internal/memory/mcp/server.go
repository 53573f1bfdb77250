// Package mcp serves lore to agents over the Model Context Protocol. Every tool only reads.
package mcp

import (
	"context"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/recall"
)

// A Server answers for one project. It opens the project and the store anew for each call, so it sees every edit and
// import, and holds nothing between calls that could block one.
type Server struct {
	Version     string
	StoreDir    string
	Agent       string // If set, only the stored memories that it loads are served.
	OpenProject func() (*workspace.Workspace, error)
}

// Serve answers requests until in ends, and then those that it has read.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "lore", Version: s.Version}, &mcp.ServerOptions{
		Instructions: "lore holds this project's guidance for coding agents, from its AGENTS.md and similar files. " +
			"Search it before guessing at a command or a convention.",
	})
	addTool(server, s, "search",
		"Search the project's guidance and the user's. Ask in words, or give a flag, path or identifier.", s.search)
	addTool(server, s, "guidance",
		"List the guidance that applies to a file or folder, the most general first. The path need not exist yet.",
		s.guidance)
	addTool(server, s, "memory", "Get one memory in full, by its id.", memory)
	addTool(server, s, "conflicts",
		"List the rules in the project's guidance that contradict each other, and the stated overrides.", findConflicts)
	client := &stream{out: out, answered: make(chan struct{}, 1)}
	sound, feed := io.Pipe()
	go client.feed(ctx, in, feed)
	return server.Run(ctx, &mcp.IOTransport{Reader: sound, Writer: client})
}

func addTool[In, Out any](
	server *mcp.Server, s *Server, name, description string,
	answer func(context.Context, recall.View, In) (Out, error),
) {
	tool := &mcp.Tool{
		Name: name, Description: description,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}
	handle := func(ctx context.Context, _ *mcp.CallToolRequest, in In) (_ *mcp.CallToolResult, out Out, err error) {
		ctx, stop := host.Stoppable(ctx)
		defer stop()
		project, err := s.OpenProject()
		if err != nil {
			return nil, out, err
		}
		store, err := index.Open(ctx, s.StoreDir)
		if err != nil {
			return nil, out, err
		}
		out, err = answer(ctx, recall.View{Store: store, Project: project}, in)
		return nil, out, errors.Join(host.WhyStopped(ctx, err), store.Close())
	}
	mcp.AddTool(server, tool, handle)
}
