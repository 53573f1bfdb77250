package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/settings"
)

// An openFile is a file of a project that the editor has open.
type openFile struct {
	project *project
	name    string // In the project, with links resolved.
}

// A buffer is an editor's text of a file, and the address under which the editor knows it.
type buffer struct {
	uri  uri.URI
	text []byte
}

// mayBeGuidance is a first test, so that opening a source file starts no check.
func mayBeGuidance(path string) bool {
	return slices.Contains([]string{".md", ".mdc", ".mdx", ".txt", ".cursorrules", ".windsurfrules"},
		strings.ToLower(filepath.Ext(path))) ||
		filepath.Base(path) == settings.Name
}

func (s *Server) didOpen(ctx context.Context, params *protocol.DidOpenTextDocumentParams) any {
	address := params.TextDocument.URI
	if !address.IsFile() || !mayBeGuidance(address.FsPath()) {
		return nil
	}
	dir := filepath.Dir(address.FsPath())
	ws, err := s.Open(dir)
	if err != nil {
		s.notify(ctx, protocol.MethodWindowShowMessage,
			&protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "lore: " + err.Error()})
		return nil
	}
	name, err := filepath.Rel(ws.Root,
		host.RealPath(filepath.Join(host.RealPath(dir), filepath.Base(address.FsPath()))))
	// A note in the home folder must not start a walk of all of it.
	if err != nil || !filepath.IsLocal(name) || ws.Root == host.RealPath(ws.Env.Home) {
		return nil
	}
	p := s.projects[ws.Root]
	if p == nil {
		p = newProject(s, ws.Root)
		s.projects[ws.Root] = p
		s.workers.Go(func() { p.work(ctx) })
	}
	file := openFile{p, filepath.ToSlash(name)}
	s.files[string(address)] = file
	p.change(func() { p.buffers[file.name] = buffer{address, []byte(params.TextDocument.Text)} })
	return nil
}

func (s *Server) didChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) any {
	file, open := s.files[string(params.TextDocument.URI)]
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok && open {
			p := file.project
			p.change(func() { p.buffers[file.name] = buffer{params.TextDocument.URI, []byte(whole.Text)} })
		}
	}
	return nil
}

func (s *Server) didClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) any {
	if file, open := s.files[string(params.TextDocument.URI)]; open {
		delete(s.files, string(params.TextDocument.URI))
		file.project.change(func() { delete(file.project.buffers, file.name) })
	}
	return nil
}
