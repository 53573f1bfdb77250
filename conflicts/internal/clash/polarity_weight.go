package clash

import (
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// An opposition is a ban and a rule that concerns it, with what each says that the other does not.
type opposition struct {
	ban, rule *claim.Rule
	evidence  int    // See evidenceOf.
	unmet     int    // How many words narrow the ban and are not in the rule.
	more      extras // Of the rule.
	together  bool   // They are in one file.
	firm      bool   // Both are orders, not descriptions or waivers.
}

// weigh grades a rule that concerns a ban.
func (f *finder) weigh(ban, rule *claim.Rule) Level {
	o := opposition{
		ban: ban, rule: rule, evidence: evidenceOf(ban, rule), unmet: f.missing(ban.Where, &rule.Claim),
		more: f.extrasOf(&rule.Claim, &ban.Claim), together: ban.Source == rule.Source,
		firm: ban.Stance == clause.Forbids && (rule.Stance == clause.Requires || rule.Stance == clause.Allows),
	}
	if !ban.Conditions.Without(lex.Weak | lex.Broad).Meets(rule.Conditions) {
		o.unmet += f.missing(ban.Conditions, &rule.Claim)
	}
	ownSituation := slices.ContainsFunc(ban.Where, func(w *lex.Word) bool {
		return !w.Is(lex.Manner) && !rule.Says(w) && (!f.covers(&rule.Claim, w) || ban.Verb.Is(lex.Makes|lex.Places))
	})
	switch {
	case o.evidence < needed(ban, rule, o.more), ownSituation && o.more.where > 0 && o.evidence < 5, o.placesOnly():
		return None
	case o.more.conditions > 0 && f.missing(ban.Conditions, &rule.Claim) > 0:
		return None
	case o.unmet > 0:
		return o.narrowerBan()
	case o.together && (!o.firm || ban.Long && rule.Is(clause.Secondary) || rule.Long && ban.Is(clause.Listing)):
		return None
	case !o.more.any():
		return o.mirror()
	case f.lex.Special(rule.Facets, ban.Facets), o.exception(), o.coincidence():
		return None
	}
	return o.instance()
}

// placesOnly reports whether the ban only says where a thing does not belong: "put no tests here".
func (o opposition) placesOnly() bool {
	placing := o.ban.Verb.Is(lex.Makes|lex.Places) || slices.ContainsFunc(o.rule.Where, func(w *lex.Word) bool { return strings.Contains(w.Name, "/") })
	return o.ban.Is(clause.Here) && placing &&
		(o.together || o.evidence < 3 && !o.rule.Is(clause.Explicit|clause.Universal))
}

// narrowerBan grades a ban that is narrower than the rule, which matters only if the rule is meant for every case.
func (o opposition) narrowerBan() Level {
	general := o.rule.Is(clause.Universal) && o.evidence > 1 && o.unmet < 3 || o.evidence > 4 && o.unmet == 1
	if general && o.firm && !o.together && !o.more.any() && len(o.ban.Conditions) == 0 {
		return Likely
	}
	return None
}

// mirror grades a rule that says just what the ban says.
func (o opposition) mirror() Level {
	derived := o.ban.Derived || o.rule.Derived
	if o.evidence < 2 && (o.together || derived || !o.firm || o.more.weak > 0) || o.evidence < 3 && !o.ban.Named && o.ban.Stance == clause.Denies {
		return None
	}
	// Within one file the writer has seen both, so it takes the same verb or an emphatic rule to be sure.
	parallel := o.ban.Verb == o.rule.Verb || o.rule.Is(clause.Explicit|clause.Universal)
	order := o.rule.Stance == clause.Requires && !o.rule.Is(clause.Secondary) && len(o.rule.Agent) == 0
	faint := derived || o.ban.Is(clause.Soft) || o.ban.Verb == nil && (o.evidence < 3 || !order)
	if o.together && !parallel && o.evidence < 5 && faint {
		return None
	}
	doubtful := o.ban.Derived && o.rule.Derived || o.together && (derived || !parallel || o.rule.Is(clause.Secondary))
	practice := o.ban.Stance == clause.Forbids && o.rule.Is(clause.Passive) && o.evidence > 2 && !o.together && !derived
	doubtful = doubtful || o.ban.Is(clause.Contrasted) && o.rule.Is(clause.Soft)
	return sure((o.firm || practice) && o.evidence > 1 && !doubtful, &o.ban.Claim, &o.rule.Claim)
}

// exception reports whether a rule that says more than the ban reads as a deliberate exception to it.
func (o opposition) exception() bool {
	if o.rule.Is(clause.Only) {
		return true
	}
	return o.together && (o.ban.Section == o.rule.Section || o.evidence < 3 || o.rule.Stance == clause.Allows || o.more.conditions > 0 ||
		o.ban.Is(clause.Secondary) || o.ban.Verb == nil && o.more.about > 0)
}

// coincidence reports whether a rule that says more than the ban probably shares its words by chance.
func (o opposition) coincidence() bool {
	ban, rule, thin := o.ban, o.rule, o.evidence < 3
	switch {
	case o.evidence < 2, ban.Stance == clause.Denies, ban.Stance == clause.Waives && o.more.about > 0:
		return true
	case rule.Stance == clause.Describes && (o.more.about > 0 || len(rule.Agent) > 0 && (thin || rule.Verb.Is(lex.Runs))):
		return true
	}
	return thin && !ban.Named && (ban.Is(clause.Contrasted) || !o.firm || o.more.about > 1 && !rule.Means.Has(ban.Head))
}

// instance grades a rule that asks for a particular case of what the ban forbids.
func (o opposition) instance() Level {
	ban, rule, strong := o.ban, o.rule, o.evidence > 3
	omits := o.evidence > 1 && len(ban.Where) == 0 && outright(&ban.Claim) && len(rule.Agent) > 0 // Omit X; each commit needs X.
	plainBan := (!ban.Derived || omits) && !ban.Is(clause.Soft|clause.Contrasted)
	plainRule := !rule.Derived && !rule.Is(clause.Soft|clause.Secondary) && rule.Stance == clause.Requires && len(rule.Agent) < 3
	sameAct := ban.Named || strong || !rule.Verb.Is(lex.Adopts) || ban.Verb == rule.Verb
	sameThing := o.more.about == 0 && (o.more.where < 4 || strong) || ban.Verb == nil && (rule.Means.Has(ban.Head) || rule.Verb == ban.Head)
	absolute := o.more.about+o.more.where == 0 && ban.Is(clause.Explicit) && outright(&ban.Claim)
	sameCase := o.more.conditions == 0 || strong || absolute || ban.Named && ban.Verb == rule.Verb && !ban.Verb.Is(lex.Uses)
	return sure(o.firm && !o.together && plainBan && plainRule && sameAct && sameThing && sameCase, &ban.Claim, &rule.Claim)
}

// needed returns how much evidence a pair must have. One shared word is enough between two plain orders, but is
// likely to be chance in prose, in a table, or in a list of many things.
func needed(ban, rule *claim.Rule, more extras) int {
	need := 1
	otherThing := more.about > 0 && ban.Head != nil && ban.Head != rule.Verb && !ban.Named && !rule.Means.Has(ban.Head)
	otherSense := more.where > 0 && len(ban.About) == 1 && len(ban.About[0].Options) > 0 && !rule.Named // The tabs of a window.
	if otherThing || otherSense {
		need = 3
	}
	for _, r := range []*claim.Rule{ban, rule} {
		switch {
		case r.Long && (r.Is(clause.Secondary|clause.Listing) || r.Stance == clause.Describes || r.Stance == clause.Denies):
			need = max(need, 6)
		case r.Long:
			need = max(need, 4)
		case ban.Named && rule.Named:
		case r.Stance == clause.Denies, more.any() && (r.Is(clause.Secondary) || len(r.Agent) > 0 && !r.Is(clause.Explicit|clause.Universal)):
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
		case w.Is(lex.Broad) && (w != ban.Head || !ban.Named || !rule.Named):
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
	verbatim := ban.Verb == rule.Verb && len(ban.About) > 1 && slices.Equal(ban.About, rule.About)
	if score == 1 && verbatim && ban.Verb.Is(lex.Makes) && !ban.Is(clause.Listing) {
		score++ // A new branch.
	}
	if ban.Is(clause.Unasked) && rule.Is(clause.Unasked) {
		score += 2
	}
	return score
}
