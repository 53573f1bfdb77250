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
	overrides bool
	bygone    bool
	columns   []*context // Of a table.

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
	for _, text := range section.Headings {
		h := r.heading(text)
		ctx.words = words(ctx.words, h.tokens)
		ctx.facets = r.lex.Within(h.facets, ctx.facets)
		ctx.overrides = ctx.overrides || h.overrides
		r.file.Languages |= r.lex.Languages(h.facets)
		if h.lead != nil {
			ctx.lead = h.lead
		}
		if text == fileTitle {
			ctx.facets = r.lex.Ordinary(ctx.facets) // A folder called "legacy" is still bound by the rules above it.
			continue
		}
		ctx.bygone = ctx.bygone || isBygone(h.tokens)
		if namesPart(h.tokens) {
			ctx.section.Component = words(ctx.section.Component, h.tokens)
		}
	}
	return ctx
}

// A heading is read once, since it stands above many sections and in many files.
type heading struct {
	tokens    []lex.Token
	facets    lex.Facets
	lead      *clause.Clause
	overrides bool
}

func (r *Reader) heading(text string) *heading {
	if r.titles[text] == nil {
		tokens := r.lex.Tokens(nil, text)
		r.titles[text] = &heading{tokens, facets(tokens), title(tokens), overrides(tokens) || isOverrideTitle(tokens)}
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

// isBygone reports whether a title or a comment announces something other than rules.
func isBygone(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Role == lex.Bygone || t.Is(lex.Caption) })
}

func namesPart(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Is(lex.Component) || t.Written(lex.Code|lex.Identifier) && !t.Is(lex.Empty)
	})
}

// title returns the clause that a heading or a column's title passes on, or nil. "Never" and "When releasing" pass
// something on. "No default exports" is a rule of its own, and "Do's and don'ts" cancels out.
func title(tokens []lex.Token) *clause.Clause {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t lex.Token) bool { return t.Role == lex.Number || t.Role == lex.Break })
	if len(tokens) == 1 && tokens[0].Role == lex.InsteadOf || len(tokens) > 0 && tokens[len(tokens)-1].Name == "to avoid" {
		return &clause.Clause{Stance: clause.Forbids, Mood: clause.Explicit}
	}
	if lex.HasRole(tokens, lex.And, lex.Or) {
		return nil
	}
	if len(tokens) == 1 && (tokens[0].Name == "do" || tokens[0].Name == "use") {
		return &clause.Clause{Stance: clause.Requires, Mood: clause.Explicit}
	}
	clauses := clause.Parse(tokens, nil)
	if len(clauses) == 0 {
		return nil
	}
	c := &clauses[0]
	if c.Is(clause.Unasked) || c.Stance == clause.Requires && needsConsent(c) {
		return &clause.Clause{Stance: clause.Forbids, Mood: clause.Explicit | clause.Unasked}
	}
	if c.Open() || c.Has(clause.Condition) && !c.Has(clause.Object) {
		c.Phrases = slices.DeleteFunc(c.Phrases, func(p clause.Phrase) bool { return p.Part <= clause.Object })
		return c
	}
	return nil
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
			tokens := r.lex.Tokens(nil, cell)
			bygone := isBygone(tokens) || len(tokens) == 1 && (tokens[0].Name == "before" || tokens[0].Name == "old")
			ctx.columns = append(ctx.columns, &context{lead: title(tokens), facets: facets(tokens), bygone: bygone})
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
	ctx.overrides = ctx.overrides || overrides(tokens)
	outer := ctx.lead
	ctx.lead, ctx.intro = nil, lastClause(tokens, outer)
	if c := ctx.intro; c != nil && (!strings.HasSuffix(text, ".") || c.Open()) {
		// What is listed under "Needs approval:" is neither ordered nor forbidden.
		ctx.lead, ctx.bygone = c, ctx.bygone || c.Is(clause.Bygone) || needsConsent(c)
		ctx.facets = r.lex.Within(facets(c.Tokens), ctx.facets)
	}
	return &ctx
}

func needsConsent(c *clause.Clause) bool {
	if c.Stance == clause.Forbids {
		return false
	}
	return len(c.Verbs) > 0 && c.Verbs[0].Name == "ask" || slices.ContainsFunc(c.Phrases, func(p clause.Phrase) bool {
		head := p.Head()
		return p.Part != clause.Label && p.Part < clause.Detail && head.Is(lex.Consent) && head.Name != "request"
	})
}

func tokensOf(set lex.Set) []lex.Token {
	tokens := make([]lex.Token, len(set))
	for i, w := range set {
		tokens[i].Word = w
	}
	return tokens
}

// lastClause returns the last main clause of a lead-in or label, or nil.
func lastClause(tokens []lex.Token, lead *clause.Clause) *clause.Clause {
	if n := len(tokens); n > 1 && tokens[n-2].Name == "instead" {
		return &clause.Clause{Stance: clause.Requires, Mood: clause.Explicit}
	}
	if n := len(tokens); n > 1 && (tokens[n-1].Name == "to avoid" || tokens[n-2].Name == "to avoid") && n < 7 {
		return &clause.Clause{Stance: clause.Forbids, Mood: clause.Explicit}
	}
	for _, c := range slices.Backward(clause.Parse(tokens, lead)) {
		if !c.Is(clause.Aside) {
			return &c
		}
	}
	return nil
}
