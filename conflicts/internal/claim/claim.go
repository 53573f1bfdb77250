// Package claim reads documents and says what their statements claim: what is required or forbidden ([Rule]), chosen
// ([Pick]), set ([Amount]) or run ([Call]). A claim carries all that it inherits from headings, lead-ins and columns.
// A short sentence also leaves a [Gist], in case its grammar was misread.
package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/internal/guidance/applies"
)

// Claims is what one document claims, in the order of its text.
type Claims struct {
	Rules   []*Rule
	Picks   []*Pick
	Amounts []*Amount
	Calls   []*Call
	Gists   []*Gist
}

// A Claim is what all sorts of claim have in common.
type Claim struct {
	*Statement
	Stance clause.Stance
	Mood   clause.Mood
	Facets lex.Facets

	Verb       *lex.Word // Or nil.
	About      lex.Set   // What the claim is about.
	Where      lex.Set   // The words of phrases that narrow it.
	Conditions lex.Set   // The words after "if" or "when".
	Opening    lex.Set   // The words of a phrase that sets the scene: "For libraries,".
	Absent     *lex.Word // What it holds only in the absence of: "when the cache is not warm".
}

// Base returns the claim itself, for code that handles any sort.
func (c *Claim) Base() *Claim { return c }

// Is reports whether the claim has any of the moods.
func (c *Claim) Is(moods clause.Mood) bool { return c.Mood&moods != 0 }

// Says reports whether the claim's own words include w.
func (c *Claim) Says(w *lex.Word) bool {
	return c.Verb == w || c.About.Mentions(w) || c.Where.Mentions(w) || c.Conditions.Mentions(w)
}

// Implies reports whether the claim or its surroundings speak of w.
func (c *Claim) Implies(w *lex.Word) bool {
	return c.Says(w) || c.Words.Mentions(w) || c.Setting.Mentions(w) ||
		len(w.Parts) > 0 && !slices.ContainsFunc(w.Parts, func(part *lex.Word) bool {
			return !part.Is(lex.Broad|lex.Weak) && !c.Says(part) && !c.Setting.Has(part)
		}) && (c.Says(w.Parts[0]) || c.Setting.Has(w.Parts[0]))
}

// maxWords bounds a set of words, so that comparing two claims takes constant time.
const maxWords = 24

// words adds to set the content words of tokens.
func words(set lex.Set, tokens []lex.Token) lex.Set {
	for _, t := range tokens {
		if t.Role == lex.Content && !isEmpty(t) && len(set) < maxWords {
			if set == nil {
				set = make(lex.Set, 0, min(lex.Count(tokens, lex.Content), maxWords))
			}
			set = set.With(t.Word)
		}
	}
	return set
}

// isEmpty reports whether a content word adds nothing, as "rules" and the "handling" of "error handling" do not.
func isEmpty(t lex.Token) bool {
	return !t.Written(lex.Code) && (t.Is(lex.Empty) || t.Is(lex.Uses) && t.Written(lex.Gerund))
}

// NamesFolder reports whether w is the path of a folder in an applies_to list, or of one above it.
func NamesFolder(w *lex.Word, list []string) bool {
	name := "/" + strings.Trim(w.Name, "/*") + "/"
	return slices.ContainsFunc(list, func(entry string) bool { return strings.Contains("/"+applies.Base(entry)+"/", name) })
}

func facets(tokens []lex.Token) (f lex.Facets) {
	for _, t := range tokens {
		f |= t.Circumstances()
	}
	return f
}

// claim makes the common part of a claim from a clause, leaving out the phrase at index omit.
func (r *Reader) claim(c *clause.Clause, omit int) Claim {
	claim := Claim{Statement: r.statement, Stance: c.Stance, Mood: c.Mood}
	if len(c.Verbs) > 0 {
		claim.Verb = c.Verbs[0]
	}
	var label lex.Facets
	for i, p := range c.Phrases {
		noteScene(&claim, c, i, omit)
		switch {
		case i == omit || p.Part >= clause.Exception:
			continue
		case p.Part == clause.Label:
			label |= facets(p.Tokens)
			continue
		case p.Part <= clause.Object:
			claim.About = words(claim.About, p.Tokens)
		case p.Part == clause.Condition:
			claim.Conditions = words(claim.Conditions, p.Tokens)
		default:
			claim.Where = words(claim.Where, p.Tokens)
		}
		claim.Facets |= facets(p.Tokens)
	}
	claim.Where = without(claim.Where, func(w *lex.Word) bool { return strings.Contains(w.Name, "/") && NamesFolder(w, r.appliesTo) })
	claim.Facets = r.lex.Within(claim.Facets, r.lex.Within(label, r.facets))
	return claim
}

// noteScene records what phrase i says of the case that the claim is for.
func noteScene(claim *Claim, c *clause.Clause, i, omit int) {
	switch p := &c.Phrases[i]; {
	case p.Negated, p.Part == clause.Lacking && i < len(c.Phrases)-1:
		claim.Absent = p.Head().Word
	case len(p.Tokens) > 1 && p.Tokens[0].Name == "non":
		claim.Absent = p.Tokens[1].Word
	case i == 0 && i != omit && (p.After(lex.For) || p.After(lex.In)) && len(c.Phrases) > 1 && c.Tokens[0].Word == p.Preposition:
		claim.Opening = words(nil, p.Tokens)
	case p.Part == clause.Subject && c.Stance == clause.Forbids && len(p.Tokens) == 2 && c.Has(clause.Object) && !c.Is(clause.Passive):
		claim.Opening = words(nil, p.Tokens[:1]) // Library modules never print.
	case p.Part == clause.Label && len(p.Tokens) == 1 && p.Tokens[0].Role == lex.Content && p.Tokens[0].Traits == 0 && c.Has(clause.Subject):
		claim.Opening = lex.Set{p.Tokens[0].Word} // Testnet: the delay is 5 minutes.
	}
}

// wordsOf adds to set the words of the clause's phrases of one part.
func wordsOf(set lex.Set, c *clause.Clause, part clause.Part) lex.Set {
	for _, p := range c.Phrases {
		if p.Part == part {
			set = words(set, p.Tokens)
		}
	}
	return set
}

func without(set lex.Set, drop func(*lex.Word) bool) lex.Set {
	return slices.DeleteFunc(set, drop)
}
