package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A Gist is a short sentence read as a bag of words, with no regard for its grammar. Two that are nearly the same bag
// but for a "not", a number or a name clash, however the parser took them. Its About is the bag.
type Gist struct {
	Claim
	Names   lex.Set // The words of the bag that are written as names, or are options.
	Measure *Measure
}

// maxGist is the most tokens that a gist is made from. In more, the grammar matters.
const maxGist = 18

// readGists adds a gist for each part of a sentence. lead, which may be nil, introduces the first.
func (r *Reader) readGists(tokens []lex.Token, lead *clause.Clause) {
	if r.statement.Long || r.trust != trusted || lex.HasRole(tokens, lex.Bygone, lex.Unless) || lead != nil && lead.Is(clause.Bygone) {
		return
	}
	for first := true; len(tokens) > 0; first = false {
		end := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Role == lex.Break || t.Role == lex.Dash })
		if end < 0 {
			end = len(tokens)
		}
		if part := withoutRemarks(tokens[:end]); len(part) > 0 && len(part) <= maxGist {
			r.readGist(part, lead, first)
		}
		tokens, lead = tokens[min(end+1, len(tokens)):], nil
	}
}

// withoutRemarks cuts off an explanation, an example or a rejected alternative.
func withoutRemarks(tokens []lex.Token) []lex.Token {
	for i := 1; i < len(tokens); i++ {
		switch tokens[i].Role {
		case lex.Because, lex.SuchAs, lex.InsteadOf, lex.Open:
			return tokens[:i]
		case lex.Over, lex.To:
			if lex.HasRole(tokens[:i], lex.Prefer) {
				return tokens[:i]
			}
		case lex.Not, lex.Never, lex.No:
			if tokens[i-1].Role.Joins() && !opensWithPhrase(tokens) {
				return tokens[:i-1]
			}
		}
	}
	return tokens
}

func opensWithPhrase(tokens []lex.Token) bool {
	return tokens[0].Role.Preposition() || tokens[0].Role.Subordinates()
}

func (r *Reader) readGist(tokens []lex.Token, lead *clause.Clause, first bool) {
	g := Gist{Claim: Claim{Statement: r.statement, Stance: clause.Mentions}}
	if !g.takeStance(tokens, lead) {
		return
	}
	if tokens[0].Is(lex.Verb) && g.Stance == clause.Requires {
		g.Verb = tokens[0].Word
	}
	if !first {
		g.Mood |= clause.Secondary
	}
	var unit *lex.Word
	if at := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Role == lex.Number }); at >= 0 {
		q := readQuantity(tokens, at)
		label := at == 0 && q.unit == nil
		version := lex.HasTrait(tokens[max(0, at-2):at], lex.Versioned) || q.unit == nil && strings.Contains(tokens[at].Text, ".")
		if g.Measure = measureOf(q, tokens, g.Stance); g.Measure == nil || label || version || lex.HasRole(tokens[q.end:], lex.Number) {
			return
		}
		unit = q.unit
	}
	g.About = make(lex.Set, 0, lex.Count(tokens, lex.Content))
	narrowing := false
	for _, t := range tokens {
		switch {
		case t.Role == lex.If, t.Role == lex.Around:
			narrowing = true
		case t.Role == lex.Comma:
			narrowing = false
		case t.Role != lex.Content, isEmpty(t), t.Word == unit, !t.Written(lex.Code) && t.Is(lex.Removes|lex.Unasked):
		case g.Measure != nil && t.Is(lex.Limit|lex.Extent) && len(t.Parts) == 0:
		case t.Is(lex.Light) && !t.Is(lex.Noun) && !t.Written(lex.Code):
		case narrowing:
			g.Conditions = g.Conditions.With(t.Word)
		default:
			g.About = g.About.With(t.Word)
			if t.Written(lex.Named) && t.Circumstances() == 0 || len(t.Options) > 0 && !t.Options[0].Ambiguous {
				g.Names = g.Names.With(t.Word)
			}
		}
	}
	if lead != nil {
		g.Conditions = wordsOf(g.Conditions, lead, clause.Condition)
	}
	if g.Facets = r.lex.Within(facets(tokens), r.facets); len(g.About) > 1 || len(g.About) == 1 && !g.About[0].Is(lex.Light) {
		r.claims.Gists = append(r.claims.Gists, new(g))
	}
}

// takeStance counts the negations. It reports false if there is no telling which way the words point.
func (g *Gist) takeStance(tokens []lex.Token, lead *clause.Clause) bool {
	if lex.HasRole(tokens, lex.That, lex.Hedge, lex.AskFirst, lex.Frozen, lex.Or, lex.Without) {
		return false
	}
	negations := 0
	for i, t := range tokens {
		switch {
		case t.Name == "non", t.Name == "none", t.Is(lex.Removes) && t.Written(lex.Gerund), t.Is(lex.Outsider|lex.Caption) && !t.Written(lex.Code):
			return false
		case t.Name == "every" && negations > 0 && tokens[i-1].Role == lex.In: // Not on every change.
			return false
		case t.Name == "optional" && i+1 < len(tokens) && tokens[i+1].Role == lex.Content: // An adjective.
		case t.Role.Forbids(), t.Role == lex.Optional, t.Is(lex.Removes) && !t.Written(lex.Code|lex.Past|lex.Gerund):
			negations++
		case t.Role.Modal(), i == 0 && t.Is(lex.Verb) && !t.Written(lex.Plural|lex.Past|lex.Gerund|lex.Code):
			g.Stance = clause.Requires
		case t.Role == lex.Every:
			g.Mood |= clause.Universal
		case t.Role == lex.Only:
			g.Mood |= clause.Only
		}
	}
	switch {
	case lead != nil && lead.Stance.Negative():
		if negations > 0 || lex.HasRole(tokens, lex.Must, lex.Colon) || !lead.Open() || lead.Is(clause.Unasked) {
			return false
		}
		g.Stance = clause.Forbids
	case negations > 0:
		g.Stance = clause.Forbids
	}
	return negations < 2
}
