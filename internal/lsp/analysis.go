package lsp

import (
	"context"
	"slices"
	"sync"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/check"
)

// An analysis is a project with an editor's buffers at one moment, and its findings. It never changes.
type analysis struct {
	root     string
	buffers  map[string]buffer
	guidance *discover.Guidance
	files    map[string]*discover.File  // All guidance, by name.
	lines    map[string]func() []string // The text of each.
	findings []report.Finding
}

func analyse(
	ctx context.Context, s *Server, root string, buffers map[string]buffer, cache *check.Cache,
) (*analysis, error) {
	ws, err := s.Open(root)
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	for name, b := range buffers {
		texts[name] = b.text
	}
	if ws, err = ws.Parsing(cache.Parse).WithUnsaved(texts); err != nil {
		return nil, err
	}
	result, err := check.Run(ctx, ws, check.Options{Cache: cache})
	if err != nil {
		return nil, err
	}
	a := &analysis{
		root: root, buffers: buffers, findings: result.Findings, files: map[string]*discover.File{},
		lines: map[string]func() []string{},
	}
	if a.guidance, err = ws.Guidance(ctx); err != nil {
		return nil, err
	}
	for _, file := range slices.Concat(a.guidance.Unseen, a.guidance.Files) {
		a.files[file.Name], a.lines[file.Name] = file, sync.OnceValue(func() []string {
			text, _ := file.Text() // A finding says so if it cannot be read.
			return host.Lines(host.Decode(text))
		})
	}
	return a, nil
}

// about returns the present analysis and the file that an address stands for, or nils if that is no guidance.
func (s *Server) about(ctx context.Context, address uri.URI) (*analysis, *discover.File) {
	if open, ok := s.files[string(address)]; ok {
		if a := open.project.current(ctx); a != nil && a.files[open.name] != nil {
			return a, a.files[open.name]
		}
	}
	return nil, nil
}

// uriOf returns the address under which the editor knows a file.
func (a *analysis) uriOf(name string) uri.URI {
	if b, open := a.buffers[name]; open {
		return b.uri
	}
	return uri.File(absolute(a.root, name))
}

// line returns the characters of a line, which counts from 1.
func (a *analysis) line(name string, number int) []rune {
	if a.lines[name] == nil || number < 1 || number > len(a.lines[name]()) {
		return nil
	}
	return []rune(a.lines[name]()[number-1])
}

// position turns lore's line and column, which count characters from 1, into the protocol's, which count UTF-16 units
// from 0.
func (a *analysis) position(name string, line, column int) protocol.Position {
	text := a.line(name, line)
	units := len(utf16.Encode(text[:min(max(column-1, 0), len(text))]))
	return protocol.Position{Line: uint32(max(line-1, 0)), Character: uint32(units)}
}

// column is the reverse of [analysis.position].
func (a *analysis) column(name string, at protocol.Position) int {
	units := utf16.Encode(a.line(name, int(at.Line)+1))
	return 1 + len(utf16.Decode(units[:min(int(at.Character), len(units))]))
}

// rangeOf returns a place's range, or its whole line if it has none.
func (a *analysis) rangeOf(p report.Place) protocol.Range {
	if p.Column == 0 {
		p.EndLine, p.EndColumn = p.Line, len(a.line(p.Path, p.Line))+1
	}
	return protocol.Range{Start: a.position(p.Path, p.Line, p.Column), End: a.position(p.Path, p.EndLine, p.EndColumn)}
}
