package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// readCode adds the commands of a code block. Its introduction and its comments give their stance.
func (r *Reader) readCode(node *document.Block, ctx *context) {
	if node.Language != "" && !slices.Contains(r.shell.Shells, node.Language) {
		return
	}
	intro := ctx.intro
	if intro == nil {
		intro = ctx.lead
	}
	base := Claim{Facets: r.facets}
	if intro != nil {
		if intro.Is(clause.Bygone) || intro.Stance.Negative() && !intro.Open() {
			return // It may show the mistake or the remedy.
		}
		base = r.claim(intro, -1)
		base.About = nil
		if base.Stance == clause.Describes {
			base.Stance = clause.Mentions
		} else if isOccasion(intro) {
			base.Stance = clause.Requires
		}
	}
	warned, comment := false, lex.Set(nil)
	for i := range node.Statements {
		line, remark, _ := strings.Cut(" "+node.Statements[i].Text, " #")
		r.tokens = r.lex.Tokens(r.tokens[:0], remark)
		wary := slices.ContainsFunc(r.tokens, func(t lex.Token) bool {
			return t.Role.Forbids() || t.Role == lex.Bygone || t.Is(lex.Caption) || t.Role == lex.Only || t.Role == lex.InsteadOf
		})
		if line = strings.TrimSpace(line); line == "" {
			warned, comment = wary, words(nil, r.tokens)
			continue
		}
		if base.Stance != clause.Forbids && (wary || warned) || base.Stance == clause.Forbids && (comment != nil && !warned || remark != "" && !wary) {
			continue
		}
		r.begin(&node.Statements[i])
		r.statement.Words = append(r.statement.Words, comment...)
		claim := base
		commented := facets(r.tokens) | facets(tokensOf(comment.Without(lex.NeedsCapital)))
		claim.Statement, claim.Facets = r.statement, r.lex.Within(commented, base.Facets)
		for _, call := range r.addCalls(Call{Claim: claim}, line) {
			r.readMeaning(call)
		}
	}
}
