package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// An Apart is a folder that a statement speaks of by itself, as in "Use npm. `desktop/` uses yarn."
type Apart struct {
	Folder *lex.Word
	By     *Statement
	Firmly bool // The statement calls it an exception, which holds for the section and not only for its own block.
}

// noteExceptions records what a sentence means for its block and section: what it leaves out, and what it departs from.
func (r *Reader) noteExceptions(s sentence) {
	block, aware := r.block, s.awareness()
	later := r.statement.Statement != &block.Node.Statements[0]
	if later && s.Has(lex.Not) && (s.Is(lex.Here) || s.says("these")) { // That is not meant for these pages.
		aware = max(aware, Qualifies)
	}
	block.Awareness, block.Departs = max(block.Awareness, aware), block.Departs || aware >= Alludes
	block.Yields = block.Yields || s.yields()

	firmly := block.Awareness == Overrides || block.Yields
	for i, t := range s.tokens {
		switch {
		case t.Role == lex.Content:
			if (firmly || later) && strings.HasSuffix(t.Text, "/") && len(block.SetApart) < maxWords {
				block.SetApart = append(block.SetApart, Apart{t.Word, r.statement, firmly})
			}
		case i > 0 && s.tokens[i-1].Role == lex.Every && t.Name == "but": // Everywhere but in legacy/.
			block.Exceptions = words(block.Exceptions, s.tokens[i:])
		case t.Role == lex.Break, t.Role == lex.Dash, t.Role == lex.Open, t.Name == "though", t.Name == "although", t.Name == "while":
			later = true
		}
	}
	if aware == Overrides {
		block.Exceptions = words(block.Exceptions, s.tokens)
		r.lift(s.tokens)
	}
}

// lift allows what an override names, as "the ban on `any` does not apply here" does.
func (r *Reader) lift(tokens []lex.Token) {
	for _, t := range tokens {
		if t.Written(lex.Code) && t.Role == lex.Content {
			lifted := Claim{Statement: r.statement, Stance: clause.Allows, Mood: clause.Hedged, About: lex.Set{t.Word}}
			r.claims.Rules = append(r.claims.Rules, &Rule{Claim: lifted, Head: t.Word, Heads: lifted.About, Named: true})
		}
	}
}

// yields reports whether a rule holds only until other guidance replaces it: "packages may override this", or "unless
// stated otherwise".
func (s sentence) yields() bool {
	if !s.Has(lex.Unless) {
		return s.Has(lex.May, lex.Allowed) && !s.Has(lex.Blanket, lex.Never, lex.Not, lex.No) && s.leavesOpen()
	}
	rest := s.tokens[slices.IndexFunc(s.tokens, func(t lex.Token) bool { return t.Role == lex.Unless }):]
	if end := slices.IndexFunc(rest, func(t lex.Token) bool { return t.Role.Ends() }); end > 0 {
		rest = rest[:end]
	}
	unless := sentenceOf(rest)
	return !unless.Is(lex.Consent) && !unless.says("user") && (unless.leavesOpen() || unless.Is(lex.Guidance))
}

func (s sentence) leavesOpen() bool {
	return s.Has(lex.Override) || s.Is(lex.Lifts) && s.Is(lex.Guidance) || s.says("override", "otherwise", "own", "differently", "differ")
}
