package clause

import (
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// readIdioms handles "keep X out of Y", and the verb at the end of a Japanese clause.
func (r *reader) readIdioms() {
	keeps := len(r.Verbs) > 0 && (r.Verbs[0].Name == "keep" || r.Verbs[0].Name == "leave")
	if (keeps || lex.HasWord(r.Tokens, "stay", "stays")) && lex.HasWord(r.Tokens, "out of", "off") && !r.Stance.Negative() {
		r.Stance, r.Verbs, r.Mood = Forbids, nil, r.Mood|Explicit
	}
	if lex.HasWord(r.Tokens, "alone") {
		if r.shade(Only, !keeps); keeps {
			r.Stance, r.Mood = Forbids, r.Mood|Frozen|Explicit
		}
	}
	if len(r.Verbs) > 0 {
		r.shade(Passive, r.tokens[r.shape.verb].Written(lex.Ideograph) && !r.Has(Object))
	}
}

// narrates reports whether a clause with no verb in the present has one in the past: "Webpack built this app".
func (r *reader) narrates() bool {
	if r.shape.verb == 1 && r.Tokens[0].Name == "we" {
		return r.Tokens[1].Written(lex.Past) && !r.Tokens[1].Is(lex.Uses)
	}
	if r.shape.verb >= 0 || r.shape.finite || r.Is(Explicit) {
		return false
	}
	for i := 1; i+1 < len(r.Tokens); i++ {
		before, t, next := r.Tokens[i-1], r.Tokens[i], r.Tokens[i+1]
		counted := (next.Role == lex.Number || next.Bound == lex.AtMost) && lex.HasRole(r.Tokens[:i], lex.Determiner)
		named := next.Written(lex.Named|lex.Gerund) || len(next.Options) > 0 || next.Name == "using"
		object := counted || named || next.Role == lex.Determiner || next.Role == lex.Pronoun
		past := t.Written(lex.Past) && !t.Written(lex.Code) && t.Name != "base"
		if past && (before.Role == lex.Pronoun || before.Role == lex.Content && object) {
			return true
		}
	}
	return false
}

// isCaption reports whether a clause is a short label for what is wrong or past, such as "Bad example".
func (r *reader) isCaption() bool {
	return !r.shape.finite && len(r.Tokens) < 5 && !r.Is(Explicit) && lex.HasTrait(r.Tokens, lex.Caption) &&
		(len(r.Verbs) == 0 || r.Verbs[0].Is(lex.Noun))
}

// isLabel reports whether the tokens before a colon name a thing, though the first could be a verb: "Log retention".
func isLabel(tokens, value []lex.Token) bool {
	tokens = tokens[skip(tokens, func(t lex.Token) bool { return t.Role == lex.Required || t.Role == lex.Filler }):]
	return len(tokens) > 1 && len(tokens) < 6 && len(value) < 6 && tokens[0].Is(lex.Noun) && tokens[1].Role == lex.Content &&
		!tokens[1].Written(lex.Plural|lex.Named) && !lex.HasRole(tokens, lex.Determiner, lex.With, lex.As)
}
