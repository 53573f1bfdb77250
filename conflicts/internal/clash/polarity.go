package clash

import (
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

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
}

// judgeRules finds a rule that asks for a case of what another forbids.
func (f *finder) judgeRules(a, b *claim.Rule) verdict {
	ban, rule := a, b
	if b.Stance.Negative() {
		ban, rule = b, a
	}
	if ban.Stance != clause.Forbids && rule.Stance != clause.Requires || !concerns(ban, rule) || f.elsewhere(&ban.Claim, &rule.Claim) ||
		ban.Is(clause.Unasked) && !rule.Is(clause.Unasked) && !rule.Is(clause.Universal) || reversed(ban, rule) {
		return verdict{}
	}
	level := f.weigh(ban, rule)
	if level == None {
		return verdict{}
	}
	return verdict{level: level, reason: func() string {
		return fmt.Sprintf("%s is %s by the first and %s by the second.", f.quote(banned(ban), &ban.Claim), treatment(&a.Claim), treatment(&b.Claim))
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
		if !rule.Says(w) && !w.Is(lex.Weak) && (w == ban.Head || !w.Is(lex.Versioned|lex.Vague)) {
			return false
		}
	}
	head := ban.Head
	// "No mocks" concerns "mock the clock". "Never use npm" does not concern "use the npm scope".
	if head != nil && !head.Is(lex.Weak) && !rule.Heads.Has(head) && (rule.Verb != head || head.Is(lex.Light)) &&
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
		if ban.Verb.Is(lex.Adopts) && (ban.Named && (rule.Verb == nil || rule.Verb.Is(lex.Uses)) || len(ban.Where) > 0 && uses && !rule.Verb.Is(lex.Runs)) {
			return true // Never import X; use X.
		}
		return uses && (rule.Heads.Has(ban.Verb) && !ban.Verb.Is(lex.Broad) || len(ban.About) > 0 && rule.About.Has(ban.Verb))
	case ban.Verb.Is(exclusive) && rule.Verb.Is(exclusive):
		return ban.Verb.Traits&rule.Verb.Traits&exclusive != 0
	case ban.Verb.Is(lex.Runs) && !ban.Named, rule.Verb.Is(lex.Runs) && !ban.Named:
		return false
	case rule.Verb.Is(lex.Removes):
		return false
	}
	return uses || ban.Says(rule.Verb) || rule.Means.Has(ban.Head)
}

// reversed reports whether the two have the same words in opposite roles: "A imports B" and "B imports A".
func reversed(ban, rule *claim.Rule) bool {
	acted := func(w *lex.Word, r *claim.Rule) bool { return r.Says(w) && !r.Agent.Has(w) }
	return len(ban.Agent) > 0 && len(rule.Agent) > 0 && !ban.Agent.Meets(rule.Agent) &&
		slices.ContainsFunc(ban.Agent, func(w *lex.Word) bool { return acted(w, rule) }) ||
		len(ban.About) > 0 && len(rule.About) > 0 && !ban.About.Meets(rule.About) && ban.About.Meets(rule.Where) && rule.About.Meets(ban.Where) && ban.Verb == rule.Verb
}

// weigh grades a rule that concerns a ban, by what each says that the other does not.
func (f *finder) weigh(ban, rule *claim.Rule) Level {
	unmet := f.missing(ban.Where, &rule.Claim)
	if !ban.Conditions.Without(lex.Weak | lex.Broad).Meets(rule.Conditions) {
		unmet += f.missing(ban.Conditions, &rule.Claim)
	}
	more := f.extrasOf(&rule.Claim, &ban.Claim)
	evidence := evidenceOf(ban, rule)
	together := ban.Source == rule.Source
	firm := ban.Stance == clause.Forbids && (rule.Stance == clause.Requires || rule.Stance == clause.Allows)
	switch {
	case evidence < needed(ban, rule, more):
		return None
	case ban.Is(clause.Here) && ban.Verb.Is(lex.Makes|lex.Places) && (together || evidence < 3 && !rule.Is(clause.Explicit|clause.Universal)):
		return None // It says where a thing does not belong.
	case unmet > 0:
		// The ban is narrower than the rule, which matters only if the rule is meant for every case.
		if together || more.any() || evidence < 2 || !firm || unmet > 2 || !rule.Is(clause.Universal) && (evidence < 5 || unmet > 1) || len(ban.Conditions) > 0 {
			return None
		}
		return Likely
	case evidence == 0, together && (!firm || ban.Long && rule.Is(clause.Secondary) || rule.Long && ban.Is(clause.Listing) || rule.Stance == clause.Allows && more.any()):
		return None
	case evidence < 3 && !ban.Named && (ban.Is(clause.Contrasted) && more.any() || !firm && more.any() || ban.Stance == clause.Denies):
		return None
	case !more.any():
		if evidence < 2 && (together || ban.Derived || rule.Derived || !firm || more.weak > 0) {
			return None
		}
		return sure(firm && evidence > 1 && !(ban.Derived && rule.Derived) && !(together && (ban.Derived || rule.Derived || rule.Is(clause.Secondary))), &ban.Claim, &rule.Claim)
	case evidence < 2, rule.Is(clause.Only), rule.Stance == clause.Describes && (more.about > 0 || rule.Verb.Is(lex.Runs) && len(rule.Agent) > 0), ban.Stance == clause.Denies, ban.Stance == clause.Waives && more.about > 0:
		return None
	case together && (ban.Section == rule.Section || ban.Is(clause.Secondary) || evidence < 3 || ban.Stance != clause.Forbids || ban.Verb == nil && more.about > 0 || rule.Stance == clause.Allows || more.conditions > 0):
		return None // A general rule, and its exception.
	case f.lex.Special(rule.Facets, ban.Facets):
		return None
	case more.about > 1 && evidence < 3 && !ban.Named && !rule.Means.Has(ban.Head):
		return None
	}
	plain := more.about == 0 && (ban.Named || evidence > 3 || !rule.Verb.Is(lex.Adopts) || ban.Verb == rule.Verb) && (more.conditions == 0 || evidence > 3) && !ban.Is(clause.Contrasted) && !rule.Is(clause.Secondary) && len(rule.Agent) < 3 && !ban.Derived && !rule.Derived && !ban.Is(clause.Soft) && !rule.Is(clause.Soft)
	return sure(firm && plain && !together && rule.Stance == clause.Requires, &ban.Claim, &rule.Claim)
}

// needed returns how much evidence a pair must have. One shared word is enough between two plain orders, but is
// likely to be chance in prose, in a table, or in a list of many things.
func needed(ban, rule *claim.Rule, more extras) int {
	need := 1
	if more.about > 0 && ban.Head != nil && !ban.Named && !rule.Means.Has(ban.Head) || more.where > 0 && len(ban.About) == 1 && len(ban.About[0].Options) > 0 && !rule.Named {
		need = 3
	}
	for _, r := range []*claim.Rule{ban, rule} {
		switch {
		case r.Long && (r.Is(clause.Secondary|clause.Listing) || r.Stance == clause.Describes || r.Stance == clause.Denies):
			need = max(need, 6)
		case r.Long:
			need = max(need, 4)
		case !(ban.Named && rule.Named) && (r.Is(clause.Secondary) && more.any() || r.Stance == clause.Denies || len(r.Agent) > 0 && more.any() && !r.Is(clause.Explicit|clause.Universal)):
			need = max(need, 3)
		}
	}
	return need
}

// evidenceOf scores the words of a ban that the rule has too: two for a specific word, one for a broad one.
func evidenceOf(ban, rule *claim.Rule) (score int) {
	count := func(w *lex.Word) {
		switch {
		case w == nil || !rule.Says(w) || w.Is(lex.Weak) || w == ban.Verb && w.Is(lex.Light):
		case w.Is(lex.Broad) && !(w == ban.Head && ban.Named && rule.Named), w.Name[0] >= 0xe3 && len(w.Name) == 3:
			score++
		default:
			score += 2
		}
	}
	count(ban.Verb)
	for _, w := range ban.About {
		count(w)
	}
	for _, w := range ban.Where {
		count(w)
	}
	if score == 1 && ban.Verb == rule.Verb && ban.Verb.Is(lex.Makes) && !ban.Is(clause.Listing) && len(ban.About) > 1 && slices.Equal(ban.About, rule.About) {
		score++ // A new branch.
	}
	if ban.Is(clause.Unasked) && rule.Is(clause.Unasked) {
		score += 2
	}
	return score
}
