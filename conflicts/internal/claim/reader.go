package claim

import (
	"slices"
	"strings"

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
	lines     []string
	appliesTo []string
	leads     map[*document.Block]*context
	block     *Block
	facets    lex.Facets
	trust     trust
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
	r.appliesTo, r.file, r.lines = appliesTo, &File{}, doc.Lines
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
	if slices.Contains(node.Marks, "ignore") || ctx.trust == unread || r.isQuotation(node, ctx) ||
		ctx.trust == bansOnly && (node.Kind == document.Code || node.Kind == document.Row) {
		return
	}
	r.block = &Block{
		Section: headings.section, Node: node, Setting: ctx.words,
		Awareness: ctx.awareness, Doubtful: ctx.trust != trusted, Yields: ctx.yields,
	}
	r.facets, r.trust = ctx.facets, ctx.trust
	switch node.Kind {
	case document.Code:
		r.readCode(node, ctx)
	case document.Row:
		r.readRow(node, ctx)
	case document.Paragraph, document.Item:
		r.readText(node, ctx)
	}
	// A paragraph may speak for the blocks after it.
	if node.Kind == document.Paragraph && r.block.Awareness == Overrides && ctx.awareness != Overrides {
		headings.overridden = node
	}
	if node.Kind == document.Paragraph && r.block.Yields && lex.HasWord(r.tokens, "these", "below", "following", "list") {
		headings.yields = true
	}
	if before := headings.overridden; before != nil && node.Start <= before.End+2 {
		r.block.Awareness = Overrides
	}
}

// isQuotation reports whether a block is somebody else's words: a quotation that a sentence introduces.
func (r *Reader) isQuotation(node *document.Block, ctx *context) bool {
	quoted := func(b *document.Block) bool { return strings.HasPrefix(strings.TrimSpace(r.lines[b.Start-1]), ">") }
	return node.Lead != nil && quoted(node) && !quoted(node.Lead) && (ctx.lead == nil || !ctx.lead.Open() || ctx.lead.Stance.Negative())
}

func (r *Reader) readText(node *document.Block, ctx *context) {
	lead := ctx.lead
	for i := range node.Statements {
		r.tokens = r.lex.Tokens(r.tokens[:0], node.Statements[i].Text)
		if n := len(r.tokens); n == 0 || r.tokens[n-1].Text == "?" || isDated(r.tokens) {
			continue
		}
		r.begin(&node.Statements[i])
		r.readGists(r.tokens, lead)
		r.readTokens(r.tokens, lead)
		if lead != nil && lead.Stance.Negative() {
			lead = nil // The later sentences of a "Never" item explain, or say what to do instead.
		}
	}
}

func (r *Reader) readTokens(tokens []lex.Token, lead *clause.Clause) {
	clauses := r.parser.Parse(tokens, lead)
	for i := range clauses {
		c := &clauses[i]
		r.block.Exceptions = wordsOf(r.block.Exceptions, c, clause.Exception)
		for _, p := range c.Phrases {
			if p.Rejected {
				r.statement.Rejects = words(r.statement.Rejects, p.Tokens)
			}
		}
		if r.block.Node.Kind == document.Row && !c.Is(clause.Explicit) {
			c.Mood |= clause.Secondary
		}
		if c.Is(clause.Bygone) || isAboutOthers(c) || r.trust == bansOnly && (c.Stance != clause.Forbids || !c.Is(clause.Explicit)) {
			continue
		}
		if first := clauses[0].Phrases; i > 0 && len(first) > 0 && first[0].Part > clause.Label {
			r.facets = r.lex.Within(facets(first[0].Tokens), r.facets) // "On Windows," holds to the end.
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
