package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// A context is what a block inherits from its headings and lead-ins.
type context struct {
	section   *Section
	lead      *clause.Clause // Completes the block's first clause; may be nil.
	intro     *clause.Clause // The sentence just before, which may order the running of a code block.
	words     lex.Set
	facets    lex.Facets
	awareness Awareness
	yields    bool
	trust     trust
	columns   []column // Of a table.

	overridden *document.Block // In a section's context, the last paragraph that announced an override.
}

// Folder returns the words by which a statement may refer to the folders that a file governs.
func (r *Reader) Folder(appliesTo []string) (set lex.Set) {
	for _, entry := range appliesTo {
		set = words(set, r.lex.Tokens(nil, strings.ReplaceAll(entry, "/", " ")))
	}
	return set
}

func (r *Reader) headings(section *document.Section, fileTitle string, folder lex.Set) *context {
	ctx := &context{section: &Section{File: r.file}, words: slices.Clone(folder)}
	for i, text := range section.Headings {
		h := r.heading(text)
		ctx.words = words(ctx.words, h.tokens)
		ctx.facets = r.lex.Within(h.facets, ctx.facets)
		ctx.awareness = max(ctx.awareness, h.awareness)
		r.file.Languages |= r.lex.Languages(h.facets)
		if h.lead != nil && (text != fileTitle || len(section.Headings) == 1) {
			ctx.lead = h.lead
		} else if ctx.lead != nil && ctx.lead.Stance.Negative() {
			ctx.trust = max(ctx.trust, doubtful) // A heading under "Never" may be a misplaced one.
		}
		if text == fileTitle {
			ctx.facets = r.lex.Ordinary(ctx.facets) // A folder called "legacy" is still bound by the rules above it.
			continue
		}
		ctx.trust, ctx.section.Title = max(ctx.trust, h.trust), h.words
		if len(h.tokens) > 3 && h.lead == nil && i == len(section.Headings)-1 {
			ctx.awareness = max(ctx.awareness, Qualifies)
		}
		if namesPart(h.tokens) {
			ctx.section.Component = words(ctx.section.Component, h.tokens)
		}
	}
	return ctx
}

// A heading is read once, since it stands above many sections and in many files.
type heading struct {
	tokens    []lex.Token
	words     lex.Set
	facets    lex.Facets
	lead      *clause.Clause
	trust     trust
	awareness Awareness
}

func (r *Reader) heading(text string) *heading {
	if r.titles[text] == nil {
		tokens := r.lex.Tokens(nil, text)
		h := &heading{tokens: tokens, words: words(nil, tokens), facets: facets(tokens), lead: title(tokens), trust: trustIn(tokens)}
		if sentenceOf(tokens).awareness() == Overrides || isOverrideTitle(tokens) {
			h.awareness = Overrides
		}
		r.titles[text] = h
	}
	return r.titles[text]
}

// titleOf returns the heading that the whole document stands under, or "".
func titleOf(doc *document.Document) (title string) {
	for _, section := range doc.Sections {
		if len(section.Headings) > 0 && title != "" && section.Headings[0] != title {
			return ""
		} else if len(section.Headings) > 0 {
			title = section.Headings[0]
		}
	}
	return title
}

func namesPart(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Is(lex.Component) || t.Written(lex.Code|lex.Identifier) && !t.Is(lex.Empty)
	})
}

// contextOf returns the context of the blocks that lead introduces.
func (r *Reader) contextOf(lead *document.Block, headings *context) *context {
	if lead == nil {
		return headings
	}
	if ctx := r.leads[lead]; ctx != nil {
		return ctx
	}
	ctx := *r.contextOf(lead.Lead, headings)
	r.leads[lead] = &ctx
	if lead.Kind == document.Header {
		ctx.columns = nil
		for _, cell := range lead.Cells[:min(len(lead.Cells), maxColumns)] {
			ctx.columns = append(ctx.columns, columnOf(r.lex.Tokens(nil, cell)))
		}
		return &ctx
	}
	if len(lead.Statements) == 0 {
		return &ctx
	}
	text := lead.Statements[len(lead.Statements)-1].Text
	tokens := r.lex.Tokens(nil, text)
	outerWords := ctx.words
	ctx.words = words(nil, tokens)
	for _, w := range outerWords {
		ctx.words = ctx.words.With(w)
	}
	ctx.words = ctx.words[:min(len(ctx.words), 2*maxWords)]
	s := sentenceOf(tokens)
	if aware := s.awareness(); aware == Overrides || aware == Alludes && s.Has(lex.Not, lex.Unless, lex.InsteadOf) {
		ctx.awareness = max(ctx.awareness, aware)
	}
	ctx.yields = ctx.yields || s.yields()
	outer := ctx.lead
	ctx.lead, ctx.intro = nil, lastClause(tokens, outer)
	if c := ctx.intro; c != nil && (!strings.HasSuffix(text, ".") || c.Open()) {
		// What is listed under "Needs approval:" is neither ordered nor forbidden.
		if c.Is(clause.Bygone) || needsConsent(c) {
			ctx.trust = unread
		} else if !c.Stance.Negative() && strings.HasSuffix(text, ":") {
			ctx.trust = max(ctx.trust, trustIn(tokens))
			if len(tokens) > 8 && c.Stance != clause.Requires {
				ctx.awareness = max(ctx.awareness, Qualifies)
			}
		}
		ctx.lead, ctx.facets = c, r.lex.Within(facets(c.Tokens), ctx.facets)
	}
	return &ctx
}

func tokensOf(set lex.Set) []lex.Token {
	tokens := make([]lex.Token, len(set))
	for i, w := range set {
		tokens[i].Word = w
	}
	return tokens
}
