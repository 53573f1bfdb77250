package claim

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// derive adds the rules that follow from one.
func (r *Reader) derive(rule *Rule, c *clause.Clause) {
	add := func(stance clause.Stance, about lex.Set, head *lex.Word, where lex.Set) *Rule {
		derived := &Rule{Claim: rule.Claim, Head: head, Heads: lex.Set{head}, Derived: true}
		derived.Stance, derived.Verb, derived.About, derived.Where = stance, nil, about, where
		r.claims.Rules = append(r.claims.Rules, derived)
		return derived
	}
	opposite := clause.Forbids
	switch rule.Stance {
	case clause.Forbids:
		opposite = clause.Requires
	case clause.Allows:
		opposite = clause.Waives
	case clause.Waives, clause.Denies:
		return
	}
	if rule.Is(clause.Only) || c.Tokens[0].Written(lex.Ideograph) {
		return
	}
	if unwanted(rule, c) && rule.Head != nil && len(rule.Lacking) == 0 {
		add(opposite, rule.About, rule.Head, rule.Where).Named = rule.Named
	}
	if len(rule.Lacking) > 0 {
		where := slices.Concat(rule.About, rule.Where)
		if !rule.Verb.Is(lex.Light) {
			where = where.With(rule.Verb)
		}
		add(opposite, rule.Lacking, rule.Lacking[len(rule.Lacking)-1], where)
	}
	for _, p := range c.Phrases {
		if head := p.Head(); p.Part == clause.Example && rule.Verb != nil && rule.Stance == clause.Forbids && head.Written(lex.Code) {
			example := add(clause.Forbids, lex.Set{head.Word}, head.Word, rule.Where)
			example.Named, example.Verb = true, rule.Verb
		} else if p.Part == clause.Means && rule.Stance == clause.Requires && len(p.Tokens) > 1 && p.Tokens[0].Is(lex.Verb) && p.Tokens[0].Written(lex.Gerund) {
			add(clause.Requires, words(nil, p.Tokens[1:]).Without(lex.Manner), head.Word, nil).Verb = p.Tokens[0].Word // By editing X.
		}
	}
}

// unwanted reports whether a rule is for doing away with a kind of thing. "Delete course" bans no courses.
func unwanted(rule *Rule, c *clause.Clause) bool {
	if !rule.Verb.Is(lex.Removes) || rule.About.Any(lex.Vague) || rule.Stance == clause.Describes && len(rule.Where) == 0 {
		return false
	}
	return rule.Verb.Name != "remove" || rule.Is(clause.Explicit) || rule.Named ||
		slices.ContainsFunc(c.Tokens, func(t lex.Token) bool { return t.Written(lex.Plural) || t.Role == lex.Every || t.Name == "any" })
}

// readAsCommit rewrites "X belongs in git" and "keep X out of version control" as rules about committing X.
func (r *Reader) readAsCommit(rule *Rule, c *clause.Clause) {
	about := wordsOf(wordsOf(nil, c, clause.Subject), c, clause.Object)
	if len(about) == 0 {
		return
	}
	rule.Verb, rule.About, rule.Agent, rule.Means = r.lex.Word("commit"), about, nil, nil
	rule.Where = without(rule.Where, func(w *lex.Word) bool { return about.Has(w) || isGit(w) })
	if rule.Head == nil {
		rule.Head = about[0]
		rule.Heads = about
	}
	if rule.Stance == clause.Describes {
		rule.Stance = clause.Requires
	}
}

func isGit(w *lex.Word) bool { return w.Name == "git" || w.Name == "version control" }

func keepsIn(verb *lex.Word) bool {
	return verb == nil || verb.Is(lex.Places) || slices.Contains([]string{"check", "keep", "track", "store", "go", "add"}, verb.Name)
}
