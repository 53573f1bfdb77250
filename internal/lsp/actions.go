package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/guidance/check"
)

func (s *Server) codeActions(ctx context.Context, params *protocol.CodeActionParams) any {
	actions := []protocol.CodeAction{}
	a, file := s.about(ctx, params.TextDocument.URI)
	if a == nil {
		return actions
	}
	ignored := map[int]bool{} // By line.
	for _, f := range a.findings {
		for _, at := range shownAt(f) {
			if r := a.rangeOf(at); at.Path != file.Name || r.End.Line < params.Range.Start.Line ||
				r.Start.Line > params.Range.End.Line {
				continue
			}
			if f.Fix != nil {
				actions = append(actions, a.action(f.Fix, a.diagnostic(f, at), true))
			}
			if ignore := check.Ignore(file, at.Line); ignore != nil && !ignored[at.Line] {
				actions, ignored[at.Line] = append(actions, a.action(ignore, a.diagnostic(f, at), false)), true
			}
		}
	}
	return actions
}

func (a *analysis) action(fix *report.Fix, settles protocol.Diagnostic, preferred bool) protocol.CodeAction {
	return protocol.CodeAction{
		Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: &preferred,
		Diagnostics: []protocol.Diagnostic{settles}, Edit: a.workspaceEdit(fix.Edits),
	}
}

// workspaceEdit uses the plain form, which every editor knows, unless a file has to be made.
func (a *analysis) workspaceEdit(edits []report.Edit) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	var made []protocol.DocumentChange
	for _, e := range edits {
		address := a.uriOf(e.Path)
		place := report.Place{Path: e.Path, Line: e.Line, Column: e.Column, EndLine: e.EndLine, EndColumn: e.EndColumn}
		edit := protocol.TextEdit{Range: a.rangeOf(place), NewText: e.New}
		if a.files[e.Path] != nil {
			changes[address] = append(changes[address], edit)
			continue
		}
		document := protocol.OptionalVersionedTextDocumentIdentifier{
			TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: address},
		}
		made = append(made, &protocol.CreateFile{Kind: "create", URI: address},
			&protocol.TextDocumentEdit{TextDocument: document, Edits: []protocol.TextDocumentEditElement{&edit}})
	}
	if made != nil { // No fix both makes and edits files.
		return &protocol.WorkspaceEdit{DocumentChanges: made}
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}
