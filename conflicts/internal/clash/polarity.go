package clash

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

const opposed = "%s is %s by the first and %s by the second."

// ruleKeys files a ban under what it is about, and any other rule under all that it says.
func ruleKeys(r *claim.Rule, k *keys) {
	if r.Stance.Negative() {
		k.needs = k.needs.With(r.Head)
		if r.Head == nil || r.Head.Is(lex.Weak) {
			k.needs = k.needs[:0].With(r.Verb)
			if r.Verb == nil || r.Verb.Is(lex.Light) {
				k.needs = append(append(k.needs[:0], r.About...), r.Where...)
			}
		}
		return
	}
	k.has = append(append(k.has, r.About...), r.Where...).With(r.Verb)
	if r.Named && r.Head != nil {
		k.has = append(k.has, r.Head.Parts...)
	}
}

// judgeRules finds a rule that asks for a case of what another forbids.
func (f *finder) judgeRules(a, b *claim.Rule) verdict {
	ban, rule := a, b
	if b.Stance.Negative() {
		ban, rule = b, a
	}
	if ban.Stance != clause.Forbids && rule.Stance != clause.Requires || !concerns(ban, rule) || f.elsewhere(&ban.Claim, &rule.Claim) ||
		ban.Is(clause.Unasked) && !rule.Is(clause.Unasked) && !rule.Is(clause.Universal) || reversed(ban, rule) || agree(ban, rule) {
		return verdict{}
	}
	level := discount(f.weigh(ban, rule), &a.Claim, &b.Claim, ban.Named)
	if level != None && !rule.Named && !strings.Contains(rule.Text, ban.Proper) {
		level-- // Room is a library, and a room is not.
	}
	if level == None {
		return verdict{}
	}
	return verdict{level: level, reason: func() string {
		return fmt.Sprintf(opposed, f.quote(banned(ban), &ban.Claim), treatment(&a.Claim), treatment(&b.Claim))
	}}
}

// banned returns the words that name what a ban is on.
func banned(ban *claim.Rule) lex.Set {
	thing := ban.About
	if len(thing) == 0 {
		thing = ban.Where
	}
	if ban.Verb != nil && !ban.Verb.Is(lex.Light) {
		return slices.Concat(lex.Set{ban.Verb}, thing)
	}
	return thing
}

func treatment(c *claim.Claim) string {
	switch c.Stance {
	case clause.Forbids, clause.Denies:
		return "ruled out"
	case clause.Waives:
		return "made optional"
	case clause.Allows:
		return "allowed"
	}
	return "called for"
}

// concerns reports whether the rule is about the action and the thing that the ban is about.
func concerns(ban, rule *claim.Rule) bool {
	for _, w := range ban.About {
		if !rule.Says(w) && !w.Is(lex.Weak) && (w == ban.Head || !w.Is(lex.Versioned) && (!w.Is(lex.Vague) || !ban.Named)) {
			return false
		}
	}
	head := ban.Head
	// "No mocks" concerns "mock the clock". "Never use npm" does not concern "use the npm cache".
	same := rule.Heads.Has(head) || ban.Named && strings.Contains(ban.Text, "()") && rule.Heads.Mentions(head)
	if head != nil && !head.Is(lex.Weak) && !same && (rule.Verb != head || head.Is(lex.Light)) &&
		(len(ban.About.Without(lex.Weak)) < 2 || !ban.Says(rule.Head) && !ban.Says(rule.Verb)) {
		return false
	}
	if ban.Where.Any(lex.Bare) && !rule.Where.Any(lex.Bare) && !rule.Means.Has(head) && len(rule.Means) > 0 {
		return false // Not directly, but through something.
	}
	if len(ban.Lacking) > 0 && !ban.Lacking.Meets(rule.Lacking) {
		return false
	}
	return sameAction(ban, rule)
}

func sameAction(ban, rule *claim.Rule) bool {
	const exclusive = lex.Runs | lex.Makes
	uses := rule.Verb == nil || rule.Verb.Is(lex.Light|lex.Adopts) && !rule.Verb.Is(lex.Removes)
	switch {
	case ban.Verb == rule.Verb:
		return true
	case ban.Verb != nil && !ban.Verb.Is(lex.Light):
		named := ban.Named && (rule.Verb == nil || rule.Verb.Is(lex.Uses))
		if ban.Verb.Is(lex.Adopts) && (named || len(ban.Where) > 0 && uses && !rule.Verb.Is(lex.Runs)) {
			return true // Never import X; use X.
		}
		return uses && (rule.Heads.Has(ban.Verb) && !ban.Verb.Is(lex.Broad) || len(ban.About) > 0 && rule.About.Has(ban.Verb))
	case ban.Verb.Is(exclusive) && rule.Verb.Is(exclusive):
		return ban.Verb.Traits&rule.Verb.Traits&exclusive != 0
	case ban.Verb.Is(lex.Runs) && !ban.Named, rule.Verb.Is(lex.Runs) && !ban.Named:
		return false
	case rule.Verb.Is(lex.Removes):
		return rule.Means.Has(ban.Head)
	}
	return uses || ban.Says(rule.Verb) || rule.Means.Has(ban.Head) || rule.Means.Meets(ban.Means)
}

// reversed reports whether the two have the same words in opposite roles: "A imports B" and "B imports A".
func reversed(ban, rule *claim.Rule) bool {
	actsOn := func(r, other *claim.Rule) bool {
		return slices.ContainsFunc(other.Agent, func(w *lex.Word) bool { return r.Says(w) && !r.Agent.Has(w) })
	}
	return len(ban.Agent) > 0 && len(rule.Agent) > 0 && !ban.Agent.Meets(rule.Agent) && (actsOn(rule, ban) || actsOn(ban, rule)) ||
		ban.Verb == rule.Verb && !ban.About.Meets(rule.About) && ban.About.Meets(rule.Where) && rule.About.Meets(ban.Where)
}

// agree reports whether a ban and a rule are two halves of one position: the rule's statement rejects the same thing,
// or they are items of one list.
func agree(ban, rule *claim.Rule) bool {
	rejected := func(w *lex.Word) bool { return rule.Rejects.Has(w) && !rule.Says(w) }
	return slices.ContainsFunc(ban.Where, rejected) || ban.Node.Lead != nil && ban.Node.Lead == rule.Node.Lead || restates(ban, rule)
}

// restates reports whether two statements say one thing, each with its for and its against.
func restates(a, b *claim.Rule) bool {
	if !a.Negates || !b.Negates || min(len(a.Words), len(b.Words)) < 3 || !slices.Equal(a.Words[:2], b.Words[:2]) {
		return false
	}
	common := len(slices.DeleteFunc(slices.Clone(a.Words), func(w *lex.Word) bool { return !b.Words.Has(w) }))
	return 4*common >= 3*max(len(a.Words), len(b.Words))
}
