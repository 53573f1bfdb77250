package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// overrides reports whether a sentence says that it departs from another rule. "The nearest file wins" does not.
func overrides(tokens []lex.Token) bool {
	if lex.HasRole(tokens, lex.Blanket) {
		return false
	}
	for i, t := range tokens {
		if t.Role == lex.Override || t.Name == "exception" && !t.Written(lex.Code) && i+1 < len(tokens) && tokens[i+1].Role == lex.Colon && i == 0 {
			return true
		}
	}
	here := lex.HasWord(tokens, "here", "this")
	return here && lex.HasTrait(tokens, lex.Meant) || namesParentRule(tokens)
}

// namesParentRule finds a contrast with "the root rule", "the top-level guide" or the like.
func namesParentRule(tokens []lex.Token) bool {
	contrast := slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Role == lex.InsteadOf || t.Role == lex.Not || t.Role == lex.Because || t.Name == "but" || t.Name == "here" ||
			t.Name == "ignore" || t.Name == "override" || t.Name == "disregard" || t.Name == "however" || t.Name == "whereas" || t.Name == "while" ||
			t.Name == "instead" || t.Name == "say"
	})
	for i := 0; contrast && i < len(tokens); i++ {
		if t := tokens[i]; t.Is(lex.Parent) && !t.Written(lex.Code) || t.Role == lex.Every && strings.HasSuffix(t.Name, "-wide") {
			possessive := len(t.Text) > 2 && t.Text[len(t.Text)-2:] == "'s"
			if possessive || lex.HasTrait(tokens[i+1:min(i+4, len(tokens))], lex.Guidance) {
				return true
			}
		}
	}
	return false
}

func isOverrideTitle(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Written(lex.Plural) && (t.Name == "override" || t.Name == "exception" && len(tokens) == 1)
	})
}

// noteExceptions records what a clause leaves out.
func (r *Reader) noteExceptions(c *clause.Clause) {
	overridable := lex.HasWord(c.Tokens, "override") || lex.HasRole(c.Tokens, lex.Override)
	if c.Stance == clause.Allows && overridable && !lex.HasRole(c.Tokens, lex.Blanket) {
		r.block.Yields = true // Packages may override this.
	}
	at := slices.IndexFunc(c.Tokens, func(t lex.Token) bool { return t.Role == lex.Unless })
	if at < 0 {
		return
	}
	r.block.Exceptions = wordsOf(r.block.Exceptions, c, clause.Exception)
	toUser := lex.HasTrait(c.Tokens[at:], lex.Consent) || lex.HasWord(c.Tokens[at:], "user")
	if !toUser && (overridable || lex.HasWord(c.Tokens[at:], "otherwise")) {
		r.block.Yields = true // Unless stated otherwise.
	}
}

// noteOverride records what a sentence that speaks of an exception means for its block. If it lifts a ban, as in
// "the ban on X does not apply here", that allows X.
func (r *Reader) noteOverride(tokens []lex.Token) {
	if !overrides(tokens) {
		return
	}
	r.block.Overrides = true
	r.block.Exceptions = words(r.block.Exceptions, tokens)
	for _, t := range tokens {
		if t.Written(lex.Code) && t.Role == lex.Content {
			lifted := Claim{Statement: r.statement, Stance: clause.Allows, Mood: clause.Hedged, About: lex.Set{t.Word}}
			r.claims.Rules = append(r.claims.Rules, &Rule{Claim: lifted, Head: t.Word, Heads: lifted.About, Named: true})
		}
	}
}
