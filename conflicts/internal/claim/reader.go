package claim

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// A Reader turns documents into claims. It is not safe for concurrent use.
type Reader struct {
	lex    *lex.Lexicon
	shell  *shell
	titles map[string]*heading

	// Of the document, block and statement being read.
	claims    Claims
	source    int
	file      *File
	appliesTo []string
	leads     map[*document.Block]*context
	block     *Block
	facets    lex.Facets
	statement *Statement

	// Scratch space. No claim may keep a token or a clause.
	tokens   []lex.Token
	parser   clause.Parser
	readings []clause.Clause
}

// NewReader returns a Reader that takes its words from l.
func NewReader(l *lex.Lexicon) *Reader {
	return &Reader{lex: l, shell: newShell(l.Commands), titles: map[string]*heading{}}
}

// Read returns the claims of a document that governs appliesTo. Its statements carry source.
func (r *Reader) Read(doc *document.Document, source int, appliesTo []string) Claims {
	r.claims, r.source, r.leads = Claims{}, source, map[*document.Block]*context{}
	r.appliesTo, r.file = appliesTo, &File{}
	title, folder := titleOf(doc), r.Folder(appliesTo)
	for i := range doc.Sections {
		headings := r.headings(&doc.Sections[i], title, folder)
		for _, block := range doc.Sections[i].Blocks {
			r.readBlock(block, headings)
		}
	}
	return r.claims
}

func (r *Reader) readBlock(node *document.Block, headings *context) {
	ctx := r.contextOf(node.Lead, headings)
	if slices.Contains(node.Marks, "ignore") || ctx.bygone {
		return
	}
	r.block = &Block{Section: headings.section, Node: node, Setting: ctx.words, Overrides: ctx.overrides}
	r.facets = ctx.facets
	switch node.Kind {
	case document.Code:
		r.readCode(node, ctx)
	case document.Row:
		r.readRow(node, ctx)
	case document.Paragraph, document.Item:
		r.readText(node, ctx)
	}
	if node.Kind == document.Paragraph && r.block.Overrides && !ctx.overrides {
		headings.overridden = node
	}
	if before := headings.overridden; before != nil && node.Start <= before.End+2 {
		r.block.Overrides = true
	}
}

func (r *Reader) readText(node *document.Block, ctx *context) {
	lead := ctx.lead
	for i := range node.Statements {
		r.tokens = r.lex.Tokens(r.tokens[:0], node.Statements[i].Text)
		if n := len(r.tokens); n == 0 || r.tokens[n-1].Text == "?" {
			continue
		}
		r.begin(&node.Statements[i])
		r.readTokens(r.tokens, lead)
		if lead != nil && lead.Stance.Negative() {
			lead = nil // The later sentences of a "Never" item explain, or say what to do instead.
		}
	}
}

// maxPlain is the most tokens that a plainly put rule has.
const maxPlain = 28

// begin starts a statement whose tokens are in r.tokens.
func (r *Reader) begin(s *document.Statement) {
	r.statement = &Statement{Statement: s, Source: r.source, Block: r.block, Words: words(nil, r.tokens)}
	r.statement.Long = len(r.tokens) > maxPlain
	r.file.Languages |= r.lex.Languages(facets(r.tokens))
	r.noteOverride(r.tokens)
}

func (r *Reader) readTokens(tokens []lex.Token, lead *clause.Clause) {
	clauses := r.parser.Parse(tokens, lead)
	for i := range clauses {
		c := &clauses[i]
		r.noteExceptions(c)
		if r.block.Node.Kind == document.Row && !c.Is(clause.Explicit) {
			c.Mood |= clause.Secondary
		}
		if c.Is(clause.Bygone) || isAboutOthers(c) {
			continue
		}
		if i > 0 && len(clauses[0].Phrases) > 0 && clauses[0].Phrases[0].Part > clause.Label {
			r.facets = r.lex.Within(facets(clauses[0].Phrases[0].Tokens), r.facets) // "On Windows," holds to the end.
		}
		r.readAmounts(c)
		if c.Is(clause.Aside) {
			continue
		}
		r.readings = c.Readings(r.readings[:0])
		for j := range r.readings {
			reading := &r.readings[j]
			picked := r.readPicks(reading, c)
			r.readRules(reading, picked)
			r.readCalls(reading)
		}
	}
}

// isAboutOthers reports whether the clause says what the project's users do.
func isAboutOthers(c *clause.Clause) bool {
	return slices.ContainsFunc(c.Phrases, func(p clause.Phrase) bool {
		head := p.Head()
		return p.Part == clause.Subject && !c.Is(clause.Passive) && head.Word != nil && (head.Is(lex.Outsider) || head.Name == "user")
	})
}

// maxColumns is the width past which a table holds data and not rules.
const maxColumns = 6

// readRow reads each cell under its column's title if that has a stance, and else as a value of the first cell.
func (r *Reader) readRow(node *document.Block, ctx *context) {
	if len(node.Cells) > maxColumns || len(node.Statements) == 0 {
		return
	}
	r.tokens = r.lex.Tokens(r.tokens[:0], node.Statements[0].Text)
	r.begin(&node.Statements[0])
	var label *clause.Clause
	for i, cell := range node.Cells {
		lead, column := label, &context{}
		if i < len(ctx.columns) {
			column = ctx.columns[i]
		}
		if column.bygone {
			continue
		}
		r.tokens = r.lex.Tokens(r.tokens[:0], cell)
		if i == 0 {
			if label, lead = lastClause(slices.Clone(r.tokens), nil), ctx.lead; lead != nil && !lead.Open() {
				lead = nil
			}
		}
		if column.lead != nil {
			lead = column.lead
			if i == 0 {
				label = nil
			} else if label != nil && label.Stance == clause.Mentions {
				labelled := *lead
				labelled.Phrases = slices.Concat(lead.Phrases, label.Phrases)
				labelled.Phrases = asLabels(labelled.Phrases)
				lead = &labelled
			}
		}
		r.facets = r.lex.Within(column.facets, ctx.facets)
		if len(r.tokens) > 1 || len(node.Cells) == 2 || len(r.tokens) == 1 && !r.tokens[0].Role.Modal() { // A lone "no" answers its column.
			r.readTokens(r.tokens, lead)
		}
	}
}

func asLabels(phrases []clause.Phrase) []clause.Phrase {
	for i := range phrases {
		phrases[i].Part = clause.Label
	}
	return phrases
}
