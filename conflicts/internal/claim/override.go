package claim

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
	"github.com/lore/lore/document"
)

// overrides reports whether a sentence says that it departs from another rule. "The nearest file wins" does not.
func overrides(tokens []lex.Token) bool {
	if lex.HasRole(tokens, lex.Blanket) {
		return false
	}
	for i, t := range tokens {
		if t.Role == lex.Override || i == 0 && isOverrideLabel(tokens) {
			return true
		}
	}
	here := lex.HasWord(tokens, "here", "this")
	confined := lex.HasRole(tokens, lex.Only) && lex.HasRole(tokens, lex.Allowed, lex.May) // It is allowed in this crate only.
	return here && (confined || lex.HasTrait(tokens, lex.Meant)) || namesParentRule(tokens)
}

func isOverrideLabel(tokens []lex.Token) bool {
	return len(tokens) > 1 && tokens[1].Role == lex.Colon && !tokens[0].Written(lex.Code) &&
		(tokens[0].Name == "exception" || tokens[0].Name == "override")
}

// namesParentRule finds a sentence that speaks of "the root rule" or the like, other than to agree with it. It also
// finds one that concedes what the repository does, or that sets a rule aside.
func namesParentRule(tokens []lex.Token) bool {
	contrast := slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Role == lex.InsteadOf || t.Role == lex.Not || t.Role == lex.Because || t.Role == lex.Bygone || t.Is(lex.Lifts) ||
			slices.Contains([]string{"but", "here", "override", "however", "whereas", "while", "instead", "say"}, t.Name)
	})
	agrees := !contrast && lex.HasTrait(tokens, lex.Defers)
	for i, t := range tokens {
		next := tokens[i+1 : min(i+4, len(tokens))]
		switch {
		case t.Written(lex.Code):
		case t.Role == lex.Because && strings.HasSuffix(t.Name, "though"):
			if lex.HasTrait(next, lex.Parent) || lex.HasWord(next, "repo", "repository", "project", "codebase") {
				return true
			}
		case t.Role == lex.Every && strings.HasSuffix(t.Name, "-wide") && i > 0 && tokens[i-1].Role == lex.Determiner:
			if !agrees {
				return true
			}
		case t.Is(lex.Parent) && t.Name != "main":
			if !agrees && namesRule(next) || contrast && (strings.HasSuffix(t.Text, "'s") || lex.HasWord(next, "file")) {
				return true
			}
		case t.Is(lex.Guidance) && len(next) > 1 && next[0].Role == lex.Copula && lex.HasTrait(next, lex.Lifts):
			return true
		}
	}
	return false
}

func namesRule(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Is(lex.Guidance) || strings.HasPrefix(t.Name, "rule ") })
}

func isOverrideTitle(tokens []lex.Token) bool {
	return slices.ContainsFunc(tokens, func(t lex.Token) bool {
		return t.Written(lex.Plural) && (t.Name == "override" || t.Name == "exception" && len(tokens) == 1)
	})
}

// noteExceptions records what a clause leaves out.
func (r *Reader) noteExceptions(c *clause.Clause) {
	overridable := lex.HasWord(c.Tokens, "override") || lex.HasRole(c.Tokens, lex.Override)
	if c.Stance == clause.Allows && (overridable || lex.HasWord(c.Tokens, "otherwise", "own", "differently", "differ")) && !lex.HasRole(c.Tokens, lex.Blanket) {
		r.block.Yields = true // Packages may override this.
	}
	at := slices.IndexFunc(c.Tokens, func(t lex.Token) bool { return t.Role == lex.Unless })
	if at < 0 {
		return
	}
	r.block.Exceptions = wordsOf(r.block.Exceptions, c, clause.Exception)
	toUser := lex.HasTrait(c.Tokens[at:], lex.Consent) || lex.HasWord(c.Tokens[at:], "user")
	if !toUser && (overridable || lex.HasWord(c.Tokens[at:], "otherwise", "own") || lex.HasTrait(c.Tokens[at:], lex.Guidance)) {
		r.block.Yields = true // Unless stated otherwise.
	}
}

// noteOverride records what a sentence that speaks of an exception means for its block. If it lifts a ban, as in
// "the ban on X does not apply here", that allows X.
func (r *Reader) noteOverride(tokens []lex.Token) {
	for i, t := range tokens {
		if t.Name == "but" && i > 0 && tokens[i-1].Role == lex.Every { // Everywhere but in legacy/.
			r.block.Exceptions = words(r.block.Exceptions, tokens[i:])
		}
	}
	departs := overrides(tokens)
	if later := r.statement.Statement != &r.block.Node.Statements[0]; departs || later && r.block.Node.Kind != document.Code {
		for _, t := range tokens {
			if t.Role == lex.Content && strings.HasSuffix(t.Text, "/") && len(r.block.SetApart) < maxWords {
				r.block.SetApart = append(r.block.SetApart, Apart{t.Word, r.statement, departs})
			}
		}
	}
	if !departs {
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
