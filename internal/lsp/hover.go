package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/filetree"
)

// hover tells what a heading's section costs, and who pays. It is plain text, so nothing in it can become markup.
func (s *Server) hover(ctx context.Context, params *protocol.HoverParams) any {
	a, file := s.about(ctx, params.TextDocument.URI)
	if a == nil {
		return jsonNull
	}
	tokens, isHeading := filetree.TokensUnder(file, int(params.Position.Line)+1)
	if !isHeading {
		return jsonNull
	}
	lines := []string{
		fmt.Sprintf("About %s, of the file's %d.", term.Count(tokens, "token"), discover.Tokens(file.Bytes)),
		whoLoads(file),
	}
	for _, c := range filetree.CapsOn(file, a.guidance.Chains) {
		if left := int(c.Most - c.Used); left >= 0 {
			lines = append(lines, fmt.Sprintf("%s has %s left.", c.Limit, term.Count(left, c.Unit)))
		} else {
			lines = append(lines, fmt.Sprintf("%s is passed by %s.", c.Limit, term.Count(-left, c.Unit)))
		}
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(lines, "\n")},
	}
}

func whoLoads(file *discover.File) string {
	titles := slices.Clone(file.Agents)
	for i, agent := range titles {
		titles[i] = discover.Title(agent)
	}
	switch {
	case len(titles) == 0:
		return "No agent loads it."
	case file.Activation == discover.ByModel || file.Activation == discover.Manual:
		return "Loaded on request by " + strings.Join(titles, ", ") + "."
	}
	return "Loaded by " + strings.Join(titles, ", ") + "."
}
