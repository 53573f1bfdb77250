package claim

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// maxColumns is the width past which a table holds data and not rules.
const maxColumns = 6

// A column is what the cells of a table inherit from their title.
type column struct {
	lead    *clause.Clause // May be nil.
	facets  lex.Facets
	setting []lex.Token // The title, if it names what its numbers are: "Port".
	unread  bool
}

func columnOf(tokens []lex.Token) column {
	c := column{lead: title(tokens), facets: facets(tokens)}
	switch alone := len(tokens) == 1; {
	case alone && lex.HasWord(tokens, "bad", "wrong", "incorrect"):
		c.lead = bare(clause.Forbids, clause.Hedged)
	case isBygone(tokens), alone && lex.HasWord(tokens, "before", "old"):
		c.unread = true
	case lex.HasTrait(tokens, lex.Setting) && tokens[0].Unit == nil:
		c.setting = tokens
	}
	return c
}

// readRow reads each cell under its column's title if that has a stance, and else as a value of the first cell.
func (r *Reader) readRow(node *document.Block, ctx *context) {
	if len(node.Cells) > maxColumns || len(node.Statements) == 0 || r.isSuperseded(node.Cells) {
		return
	}
	if r.tokens = r.lex.Tokens(r.tokens[:0], node.Statements[0].Text); isDated(r.tokens) {
		return
	}
	r.begin(&node.Statements[0])
	pair := len(node.Cells) == 2
	if pair && !slices.ContainsFunc(ctx.columns, func(c column) bool { return c.lead != nil || c.unread }) {
		r.readGists(r.tokens, ctx.lead)
	}
	var label *clause.Clause
	for i, cell := range node.Cells {
		var col column
		if i < len(ctx.columns) {
			col = ctx.columns[i]
		}
		if col.unread {
			continue
		}
		r.tokens, r.facets = r.lex.Tokens(r.tokens[:0], cell), r.lex.Within(col.facets, ctx.facets)
		switch {
		case col.lead != nil && label == nil:
			r.readGists(r.tokens, col.lead)
			r.readTokens(r.tokens, col.lead)
		case i == 0:
			label = lastClause(slices.Clone(r.tokens), nil)
			r.readTokens(r.tokens, ifOpen(ctx.lead))
		case len(r.tokens) != 1 || !r.tokens[0].Role.Modal():
			r.readTokens(r.tokens, col.leadFor(label))
		case col.lead == nil && pair, col.lead != nil && col.lead.Stance == clause.Allows: // A lone "no" is about the label.
			r.readTokens(r.tokens, label)
		}
	}
}

// isSuperseded reports whether a row ends in a status such as "rejected".
func (r *Reader) isSuperseded(cells []string) bool {
	const maxStatus = 24
	return len(cells) > 2 && len(cells[len(cells)-1]) < maxStatus && isBygone(r.lex.Tokens(r.tokens[:0], cells[len(cells)-1]))
}

func ifOpen(lead *clause.Clause) *clause.Clause {
	if lead != nil && lead.Open() {
		return lead
	}
	return nil
}

// leadFor returns what introduces a cell of the column in the row with a label, which may be nil.
func (c column) leadFor(label *clause.Clause) *clause.Clause {
	switch {
	case label == nil || c.lead != nil && label.Stance != clause.Mentions:
		return c.lead
	case c.lead != nil:
		lead := *c.lead
		lead.Phrases = slices.Concat(lead.Phrases, label.Phrases)
		for i := range lead.Phrases {
			lead.Phrases[i].Part = clause.Label
		}
		return &lead
	case c.setting != nil:
		lead := *label
		lead.Phrases = append(slices.Clip(lead.Phrases), clause.Phrase{Part: clause.Label, Tokens: c.setting})
		return &lead
	}
	return label
}
