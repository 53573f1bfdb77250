package claim

import (
	"slices"
	"unicode/utf8"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// title returns the clause that a heading or a column's title passes on, or nil. "Never" and "When releasing" pass
// something on. "No default exports" is a rule of its own, and "Do's and don'ts" cancels out.
func title(tokens []lex.Token) *clause.Clause {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t lex.Token) bool { return t.Role == lex.Number || t.Role == lex.Break })
	if len(tokens) == 0 {
		return nil
	}
	first, rest := tokens[0], tokens[1:]
	switch {
	case len(rest) == 0 && first.Role == lex.InsteadOf, tokens[len(rest)].Name == "to avoid":
		return bare(clause.Forbids, 0)
	case lex.HasRole(tokens, lex.And, lex.Or), first.Name == "where":
		return nil
	case len(rest) == 1 && listsBans(tokens):
		return bare(clause.Forbids, 0)
	case lex.HasRole(tokens, lex.Never) && len(words(nil, tokens).Without(lex.Light)) == 0: // Commands that we never run.
		return bare(clause.Forbids, 0)
	case first.Is(lex.Removes) && !first.Written(lex.Gerund|lex.Past|lex.Plural) && len(words(nil, rest).Without(lex.Weak)) == 0: // Leave out.
		return bare(clause.Forbids, clause.Soft)
	case len(rest) == 0 && (first.Name == "do" || first.Name == "use"):
		return bare(clause.Requires, 0)
	}
	clauses := clause.Parse(tokens, nil)
	if len(clauses) == 0 {
		return nil
	}
	c := &clauses[0]
	if c.Is(clause.Unasked) || c.Stance == clause.Requires && needsConsent(c) {
		return bare(clause.Forbids, clause.Unasked)
	}
	if namesSituation(tokens) {
		return &clause.Clause{Phrases: []clause.Phrase{{Part: clause.Condition, Tokens: tokens}}}
	}
	if c.Open() || c.Has(clause.Condition) && !c.Has(clause.Object) {
		c.Phrases = slices.DeleteFunc(c.Phrases, func(p clause.Phrase) bool { return p.Part <= clause.Object })
		return c
	}
	return nil
}

// listsBans finds "Banned constructs".
func listsBans(tokens []lex.Token) bool {
	return len(tokens) > 1 && tokens[0].Role == lex.Banned && tokens[0].Text[0] < utf8.RuneSelf && tokens[1].Written(lex.Plural)
}

// namesSituation reports whether a title says where or for whom its rules hold: "On a real device", "Paying users".
func namesSituation(tokens []lex.Token) bool {
	last := tokens[len(tokens)-1]
	return len(tokens) > 1 && (tokens[0].Role == lex.In && lex.HasWord(tokens[:1], "on", "in", "inside") && !lex.HasWord(tokens, "this") ||
		last.Is(lex.Audience) && last.Written(lex.Plural) && !lex.HasRole(tokens, lex.To, lex.For, lex.With, lex.Determiner))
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

// lastClause returns the last main clause of a lead-in or label, or nil.
func lastClause(tokens []lex.Token, lead *clause.Clause) *clause.Clause {
	if n := len(tokens); n > 1 && tokens[n-2].Name == "instead" {
		return bare(clause.Requires, 0)
	}
	if n := len(tokens); n > 1 && (tokens[n-1].Name == "to avoid" || tokens[n-2].Name == "to avoid") && n < 7 {
		return bare(clause.Forbids, 0)
	}
	if n := len(tokens); n > 0 && n < 4 && (tokens[0].Role == lex.InsteadOf && lex.Count(tokens, lex.Content) == 0 || listsBans(tokens)) {
		return bare(clause.Forbids, 0)
	}
	if lex.HasWord(tokens, "reject", "refuse") && lex.HasWord(tokens, "we", "pull request", "approval") && tokens[len(tokens)-1].Role == lex.Colon {
		return bare(clause.Forbids, 0) // We reject changes that contain:
	}
	for _, c := range slices.Backward(clause.Parse(tokens, lead)) {
		if !c.Is(clause.Aside) {
			return &c
		}
	}
	return nil
}

// bare returns a stance that waits for its content.
func bare(stance clause.Stance, mood clause.Mood) *clause.Clause {
	return &clause.Clause{Stance: stance, Mood: clause.Explicit | mood}
}
