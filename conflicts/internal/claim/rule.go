package claim

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// A Rule is for or against an action or a thing. Its About is the thing acted on.
type Rule struct {
	Claim
	Head    *lex.Word // Of About; may be nil.
	Named   bool      // Head is written as a name, or is a known option.
	Proper  string    // Head as it is written, if that is with a capital.
	Heads   lex.Set   // Of About and of Means.
	Means   lex.Set   // The heads of what the action is done with.
	Agent   lex.Set   // Who acts, if the clause says. These are in Where as well.
	Lacking lex.Set   // What it is done without.
	Derived bool      // It follows from the clause, as "never X" does from "remove X".
}

// readRules adds the rules of a simple clause. picked says that the clause chooses an option, which is to require it.
func (r *Reader) readRules(c *clause.Clause, picked bool) {
	if !picked && !isRule(c) {
		return
	}
	rule := &Rule{Claim: r.claim(c, -1)}
	if picked && c.Stance < clause.Requires || c.Stance == clause.Describes && c.Is(clause.Universal) {
		rule.Stance = clause.Requires
	}
	r.findHeads(rule, c)
	rule.Named = rule.Named || picked
	if rule.Stance == clause.Forbids {
		rule.Where = without(rule.Where, func(w *lex.Word) bool { return isAnyOf(c, w) })
	}
	if slices.ContainsFunc(rule.Where, isGit) && len(rule.Means) <= 1 && keepsIn(rule.Verb) {
		r.readAsCommit(rule, c)
	}
	judged := c.Stance.Negative() && !rule.Named && (rule.About.Any(lex.Vague) || rule.Where.Any(lex.Vague)) // No needless tests.
	if judged || c.Tokens[0].Name == "it" && !c.Has(clause.Subject) {
		rule.Mood |= clause.Hedged
	}
	if c.Is(clause.Frozen) {
		rule.Verb, rule.Mood = r.lex.Word("edit"), rule.Mood|clause.Hedged
	}
	if rule.Verb == nil && rule.Head.Is(lex.Verb) && len(rule.About) == 1 && !rule.Named && rule.Is(clause.Unasked) {
		rule.Verb, rule.Head, rule.About = rule.Head, nil, nil // No installation without consent.
	}
	if rule.About.Any(lex.Unasked) || rule.Where.Any(lex.Unasked) || lex.HasTrait(c.Tokens, lex.Unasked) || !c.Stance.Negative() && rule.unasked {
		rule.Mood |= clause.Unasked
		rule.About, rule.Where = rule.About.Without(lex.Unasked), rule.Where.Without(lex.Unasked)
	}
	faint := rule.Is(clause.Contrasted) && len(rule.About) > 0 && len(rule.About.Without(lex.Weak)) == 0
	if faint || rule.Verb == nil && len(rule.About)+len(rule.Where) == 0 {
		return
	}
	r.claims.Rules = append(r.claims.Rules, rule)
	r.derive(rule, c)
}

// isRule reports whether a clause says plainly enough what is to be done. Of descriptions, "Exports are named" does
// and "The parser reads a file" does not. A ban must not rest on a number or an "it".
func isRule(c *clause.Clause) bool {
	switch {
	case c.Stance == clause.Mentions, c.Is(clause.Detailing):
		return false
	case c.Tokens[0].Name == "it" && !c.Has(clause.Subject) && !c.Is(clause.Explicit) && !lex.HasRole(c.Tokens, lex.Copula):
		return false
	case c.Stance == clause.Denies && (!c.Has(clause.Subject) || !c.Is(clause.Passive) && (len(c.Verbs) == 0 || !c.Verbs[0].Is(lex.Light))):
		return false
	case c.Stance == clause.Describes:
		if len(c.Verbs) == 0 || lex.HasWord(c.Tokens, "zero") {
			return false
		}
		return c.Is(clause.Passive|clause.Universal) || c.Verbs[0].Is(lex.Light) || c.Verbs[0].Is(lex.States) && c.Has(clause.Means)
	case !c.Stance.Negative():
		return !slices.ContainsFunc(c.Tokens, func(t lex.Token) bool { return t.Text == "0" || t.Name == "zero" })
	}
	if isNarrowed(c) {
		return false
	}
	for i, t := range c.Tokens {
		refers := i > 0 && c.Tokens[i-1].Is(lex.Verb) && (t.Name == "it" || t.Name == "them" || t.Name == "this" && i+1 == len(c.Tokens))
		partly := t.Name == "every" && i > 0 && c.Tokens[i-1].Role == lex.In // Not on every change.
		if refers || partly || t.Role == lex.Number && !c.Is(clause.Contrasted) {
			return false
		}
	}
	return true
}

// isNarrowed reports whether a clause is limited by a phrase that has no telling word, such as "that do not change".
// Read without the phrase, a ban would be wider than it is.
func isNarrowed(c *clause.Clause) bool {
	return slices.ContainsFunc(c.Phrases, func(p clause.Phrase) bool {
		return p.Part == clause.Detail && len(words(nil, p.Tokens).Without(lex.Weak|lex.Light)) == 0 ||
			p.Part == clause.Condition && len(words(nil, p.Tokens)) == 0
	})
}

func (r *Reader) findHeads(rule *Rule, c *clause.Clause) {
	placed := rule.Verb.Is(lex.Places) && rule.Verb.Is(lex.States) // What belongs somewhere is put there.
	active := !c.Is(clause.Passive) && !placed && c.Has(clause.Subject) && (c.Has(clause.Object) || rule.Verb != nil)
	if active {
		rule.Agent = wordsOf(nil, c, clause.Subject)
		rule.About = wordsOf(nil, c, clause.Object)
		for _, w := range rule.Agent {
			rule.Where = rule.Where.With(w)
		}
	}
	if c.Is(clause.Passive) && len(rule.About.Without(lex.Unasked|lex.Manner)) == 0 {
		rule.About = wordsOf(rule.About, c, clause.Label) // Uploads: must be scanned.
	}
	for _, w := range rule.About {
		if w.Is(lex.Manner) {
			rule.Where = rule.Where.With(w)
		}
	}
	rule.About = rule.About.Without(lex.Manner)
	rule.Lacking = wordsOf(nil, c, clause.Lacking)
	if c.Has(clause.Lacking) && len(rule.Lacking) == 0 {
		rule.Mood |= clause.Hedged
	}
	for _, p := range c.Phrases {
		if head := p.Head(); head.Word != nil && !isEmpty(head) {
			rule.add(p, head, p.Part == clause.Object || p.Part == clause.Subject && !active)
		}
	}
}

func (rule *Rule) add(p clause.Phrase, head lex.Token, acted bool) {
	named := head.Written(lex.Code|lex.Identifier) || len(head.Options) > 0 && (!head.Options[0].Ambiguous || head.Written(lex.Named))
	switch {
	case p.Part == clause.Label && named && rule.Stance.Negative() && len(head.Options) == 0:
		rule.Where = rule.Where.With(head.Word) // `tool`: do not use X.
	case acted && head.Written(lex.Ideograph): // There is no telling where a phrase ends.
		rule.Head, rule.Heads = head.Word, words(rule.Heads, p.Tokens)
	case acted:
		if rule.Heads = rule.Heads.With(head.Word); rule.Head == nil {
			rule.Head, rule.Named = head.Word, named
			if head.Written(lex.Capital) {
				rule.Proper = head.Text
			}
		}
	case p.Part == clause.Place && len(head.Parts) > 0 && !head.Is(lex.Broad) && rule.Stance == clause.Requires:
		fallthrough // A term of art, as in "export it from a barrel file".
	case p.Part == clause.Means, p.Part == clause.Place && p.After(lex.In) && named && head.Facets == 0 && !isPath(head.Text):
		rule.Heads, rule.Means = rule.Heads.With(head.Word), rule.Means.With(head.Word)
	}
}
