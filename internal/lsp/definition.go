package lsp

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
)

// definition leads from a path, an include or a link to its file.
func (s *Server) definition(ctx context.Context, params *protocol.DefinitionParams) any {
	a, file := s.about(ctx, params.TextDocument.URI)
	if a == nil {
		return jsonNull
	}
	doc, err := file.Document()
	if err != nil {
		return jsonNull
	}
	word := wordAt(doc,
		document.Position{Line: int(params.Position.Line) + 1, Column: a.column(file.Name, params.Position)})
	word, _, _ = strings.Cut(word, "#")
	word, number, _ := strings.Cut(word, ":")
	number, _, _ = strings.Cut(number, "-")
	line, _ := strconv.Atoi(number) // Without one, the file opens at its start.
	for _, dir := range host.Upward(filepath.Dir(file.Path), a.root) {
		path := filepath.Join(dir, filepath.FromSlash(word))
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			at := protocol.Position{Line: uint32(max(line-1, 0))}
			return &protocol.Location{URI: uri.File(path), Range: protocol.Range{Start: at, End: at}}
		}
	}
	return jsonNull
}

// wordAt returns the target of the link or the include at a position, or else the word there.
func wordAt(doc *document.Document, at document.Position) string {
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if target := targetAt(block, at); target != "" {
				return target
			}
		}
	}
	if at.Line > len(doc.Lines) {
		return ""
	}
	const breaks = " \t`\"'()[]<>,;|*@"
	line := []rune(doc.Lines[at.Line-1])
	left, right := string(line[:min(at.Column-1, len(line))]), string(line[min(at.Column-1, len(line)):])+" "
	return strings.TrimRight(left[strings.LastIndexAny(left, breaks)+1:]+right[:strings.IndexAny(right, breaks)], ".")
}

// targetAt takes a link's label for a part of it.
func targetAt(block *document.Block, at document.Position) string {
	isBefore := func(a, b document.Position) bool { return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column }
	holds := func(r document.Range) bool { return !isBefore(at, r.Start) && isBefore(at, r.End) }
	for i := 0; i < len(block.Statements) && block.Start <= at.Line && at.Line <= block.End; i++ {
		for _, span := range block.Spans(i) {
			target, err := url.PathUnescape(span.Text)
			if err == nil && span.Kind != document.CodeSpan &&
				(holds(span.Range) || span.From < span.To && holds(block.RangeOf(i, span.From, span.To))) {
				return strings.TrimRight(target, ".,;:!?)")
			}
		}
	}
	return ""
}
