package lsp

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/term"
)

// publish sends the diagnostics of each file for which they have changed.
func (p *project) publish(ctx context.Context, a *analysis) {
	lists := map[uri.URI][]protocol.Diagnostic{}
	for address := range p.published {
		lists[address] = []protocol.Diagnostic{}
	}
	for _, f := range a.findings {
		for _, at := range shownAt(f) {
			lists[a.uriOf(at.Path)] = append(lists[a.uriOf(at.Path)], a.diagnostic(f, at))
		}
	}
	before := p.published
	p.published = map[uri.URI]string{}
	for address, list := range lists {
		data, _ := protocol.Marshal(list) // One that cannot be encoded cannot be sent either.
		if string(data) != before[address] {
			p.server.notify(ctx, protocol.MethodTextDocumentPublishDiagnostics,
				&protocol.PublishDiagnosticsParams{URI: address, Diagnostics: list})
		}
		if len(list) > 0 {
			p.published[address] = string(data)
		}
	}
}

// shownAt returns the places that get a diagnostic. Either side of a conflict may be the one that is being typed.
func shownAt(f report.Finding) []report.Place {
	if f.Pair != nil {
		return []report.Place{f.Place, *f.Related}
	}
	return []report.Place{f.Place}
}

func (a *analysis) diagnostic(f report.Finding, at report.Place) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: a.rangeOf(at), Severity: protocol.DiagnosticSeverityWarning, Source: protocol.NewOptional("lore"),
		Code: protocol.String(f.Rule), Message: protocol.String(term.Clean(f.Message)),
	}
	if f.Severity == report.Error {
		d.Severity = protocol.DiagnosticSeverityError
	}
	for _, other := range slices.Concat([]report.Place{f.Place}, f.Others()) {
		if other != at {
			d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
				Location: protocol.Location{URI: a.uriOf(other.Path), Range: a.rangeOf(other)},
				Message:  term.Truncate(cmp.Or(other.Text, "Also here"), 200),
			})
		}
	}
	return d
}
