package clash

import (
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// anything stands for the subject of a pick that names none.
var anything = &lex.Word{}

// pickKeys files a pick under its family and what it is for.
func pickKeys(p *claim.Pick, k *keys) {
	k.group = p.Family
	k.has = append(k.has, p.About...)
	if p.Family != nil {
		k.has = append(k.has, anything)
	}
	switch {
	case p.Form == claim.Ran: // Two commands never clash with each other.
	case p.Family != nil && (p.Family.Needs != lex.NeedsSubject || len(p.About) == 0):
		k.needs = append(k.needs, anything)
	case len(p.About) > 0:
		k.needs = append(k.needs, lastTelling(p.About))
	}
}

// lastTelling returns the word that is most likely the head of a subject.
func lastTelling(set lex.Set) *lex.Word {
	for _, w := range slices.Backward(set) {
		if !w.Is(lex.Weak) {
			return w
		}
	}
	return set[len(set)-1]
}

// judgePicks finds two different things chosen for one purpose.
func (f *finder) judgePicks(a, b *claim.Pick) verdict {
	if a.Name == b.Name || acknowledges(a, b) && acknowledges(b, a) {
		return verdict{}
	}
	if a.Family == nil {
		return f.judgeSlots(a, b)
	}
	level := f.weighOptions(a, b)
	if level == None {
		return verdict{}
	}
	return verdict{level: level, reason: func() string {
		what := a.Family.Name
		if about := shared(&a.Claim, &b.Claim); len(about) > 0 && len(b.About) > 0 {
			what += " for " + f.quote(about, &a.Claim)
		}
		return fmt.Sprintf("They choose the %s differently: %s, then %s.", what, a.Name, b.Name)
	}}
}

// acknowledges reports whether a's statement names what b chooses.
func acknowledges(a, b *claim.Pick) bool {
	return slices.ContainsFunc(b.Filler, func(w *lex.Word) bool { return a.Words.Has(w) && !a.About.Has(w) })
}

func (f *finder) weighOptions(a, b *claim.Pick) Level {
	fit := f.fitOf(&a.Claim, &b.Claim)
	open := a.Offers(b) || b.Offers(a) || a.Stance == clause.Allows || b.Stance == clause.Allows
	together := a.Source == b.Source
	switch {
	case open, fit == apart, otherActions(&a.Claim, &b.Claim) && !a.Is(clause.Universal), a.Family.Style && f.ownStyles(&a.Claim, &b.Claim), together && sideBySide(a, b, fit):
		return None
	case a.Form == claim.Ran || b.Form == claim.Ran:
		said := a.Form != claim.Ran && stated(a) || b.Form != claim.Ran && stated(b)
		if said && fit >= near && (!together || sweeps(a, b) || sweeps(b, a)) {
			return Likely
		}
		return None
	case fit == narrower && (!stated(a) || !stated(b)):
		return None
	}
	level := familyLevel(a, b, fit)
	if level == None {
		return None
	}
	onePart := !together || fit == same && len(a.Component)+len(b.Component) == 0
	return sure(level == Certain && fit >= near && stated(a) && stated(b) && onePart, &a.Claim, &b.Claim)
}

// stated reports whether a pick is more than a name in a list.
func stated(p *claim.Pick) bool {
	return p.Topic && !p.Is(clause.Listing) || p.Stance != clause.Mentions
}

// sweeps reports whether a is meant for every case, b's included.
func sweeps(a, b *claim.Pick) bool {
	return a.Is(clause.Universal|clause.Only) && len(a.About) <= len(b.About)
}

// sideBySide reports whether the writer of one file seems to mean both picks.
func sideBySide(a, b *claim.Pick, fit fit) bool {
	return fit == narrower || acknowledges(a, b) || acknowledges(b, a) || a.Section == b.Section && (fit < same || !a.Topic || !b.Topic)
}

// familyLevel returns the highest level that two picks can have, given what their family needs to be said.
func familyLevel(a, b *claim.Pick, fit fit) Level {
	bare, sweeping := len(a.About) == 0 || len(b.About) == 0, sweeps(a, b) || sweeps(b, a)
	switch a.Family.Needs {
	case lex.NeedsSubject:
		switch {
		case fit < near && !sweeping, !bare && !a.About.Meets(b.About):
			return None
		case !bare:
			return Certain
		case a.Source == b.Source, len(a.About)+len(b.About) > 0 && !sweeping && fit < same:
			return None
		}
		return Likely
	case lex.NeedsPurpose:
		topical := a.Topic && b.Topic
		if fit < near || bare && !topical && !sweeping {
			return None
		} else if fit < same || !topical {
			return Likely
		}
	}
	return Certain
}
