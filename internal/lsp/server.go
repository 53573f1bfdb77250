// Package lsp is lore's language server. It shows what [check] finds in an editor's unsaved text, and holds no rule of
// its own.
package lsp

import (
	"context"
	"errors"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/lore/lore/internal/guidance/workspace"
)

// ErrNoShutdown is returned when the editor says "exit" without "shutdown" before it.
var ErrNoShutdown = errors.New("the editor ended the session without shutting it down")

// A Server serves one editor. Each project in which a guidance file is opened is checked on its own.
type Server struct {
	Version string
	Open    func(dir string) (*workspace.Workspace, error) // Finds the project around a folder.

	stream   jsonrpc2.Stream
	projects map[string]*project // By root.
	files    map[string]openFile // By URI.
	workers  sync.WaitGroup
	shutDown bool
}

// Serve answers messages, one at a time and in order, until the editor says "exit" or in ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s.stream = jsonrpc2.NewHeaderStream(pipe{in, out})
	s.projects, s.files = map[string]*project{}, map[string]openFile{}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	ended := make(chan error, 1)
	go func() { ended <- s.read(ctx) }()
	select {
	case err := <-ended:
		cancel()
		s.workers.Wait()
		return err
	case <-ctx.Done(): // A read of the input cannot be interrupted.
		return ctx.Err()
	}
}

// read handles each message before it reads the next, which takes over its memory.
func (s *Server) read(ctx context.Context) error {
	for {
		message, _, err := s.stream.Read(ctx)
		if _, malformed := errors.AsType[*jsonrpc2.Error](err); malformed || errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			s.send(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.NewError(jsonrpc2.ParseError, err.Error())))
		} else if err != nil {
			return nil //nolint:nilerr // The input has ended.
		}
		switch m := message.(type) {
		case *jsonrpc2.Call:
			s.answer(ctx, m)
		case *jsonrpc2.Notification:
			if m.Method() == protocol.MethodExit && s.shutDown {
				return nil
			} else if m.Method() == protocol.MethodExit {
				return ErrNoShutdown
			}
			_, _ = s.handle(ctx, m.Method(), m.Params()) // A notification has no answer, even if it is wrong.
		}
	}
}

func (s *Server) answer(ctx context.Context, call *jsonrpc2.Call) {
	result, err := s.handle(ctx, call.Method(), call.Params())
	var data []byte
	if err == nil {
		data, err = protocol.Marshal(result)
	}
	s.send(ctx, jsonrpc2.NewResponse(call.ID(), data, err))
}

func (s *Server) handle(ctx context.Context, method string, params []byte) (any, error) {
	switch method {
	case protocol.MethodInitialize:
		return s.capabilities(), nil
	case protocol.MethodShutdown:
		s.shutDown = true
		return jsonNull, nil
	case protocol.MethodTextDocumentDidOpen:
		return with(ctx, params, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return with(ctx, params, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return with(ctx, params, s.didClose)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		for _, p := range s.projects {
			p.change(func() { p.diskChanged = true })
		}
		return jsonNull, nil
	case protocol.MethodTextDocumentCodeAction:
		return with(ctx, params, s.codeActions)
	case protocol.MethodTextDocumentHover:
		return with(ctx, params, s.hover)
	case protocol.MethodTextDocumentDefinition:
		return with(ctx, params, s.definition)
	}
	return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, "lore has no method "+method)
}

// jsonNull is the result of a request that has nothing to say.
var jsonNull *struct{}

// with decodes a message's parameters for its handler.
func with[P any](ctx context.Context, data []byte, handler func(context.Context, *P) any) (any, error) {
	params := new(P)
	if err := protocol.Unmarshal(data, params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return handler(ctx, params), nil
}

func (s *Server) capabilities() *protocol.InitializeResult {
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "lore", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CodeActionProvider: protocol.Boolean(true),
			HoverProvider:      protocol.Boolean(true),
			DefinitionProvider: protocol.Boolean(true),
		},
	}
}

func (s *Server) notify(ctx context.Context, method string, params any) {
	if data, err := protocol.Marshal(params); err == nil {
		s.send(ctx, jsonrpc2.NewNotification(method, data))
	}
}

func (s *Server) send(ctx context.Context, message jsonrpc2.Message) {
	_, _ = s.stream.Write(ctx, message) // If the editor has gone, its input ends too.
}

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }
