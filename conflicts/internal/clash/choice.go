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
	needs, together := a.Family.Needs, a.Source == b.Source
	if a.Family.Style && f.ownStyles(&a.Claim, &b.Claim) || a.Offers(b) || b.Offers(a) || a.Stance == clause.Allows || b.Stance == clause.Allows {
		return None
	}
	fit := f.fitOf(&a.Claim, &b.Claim)
	bare := len(a.About) == 0 || len(b.About) == 0
	sweeping := a.Is(clause.Universal|clause.Only) && len(a.About) <= len(b.About) || b.Is(clause.Universal|clause.Only) && len(b.About) <= len(a.About)
	stated := func(p *claim.Pick) bool { return p.Topic || p.Stance != clause.Mentions }
	switch {
	case needs == lex.NeedsSubject && !bare && !a.About.Meets(b.About), together && (acknowledges(a, b) || acknowledges(b, a)):
		return None
	case fit == apart, together && (fit == narrower || a.Section == b.Section && (fit < same || !a.Topic || !b.Topic)):
		return None
	case a.Form == claim.Ran || b.Form == claim.Ran:
		if a.Form == claim.Ran {
			a, b = b, a
		}
		if !stated(a) || together && !sweeping || fit < near {
			return None
		}
		return Likely
	case needs == lex.NeedsSubject && (bare && (len(a.About)+len(b.About) > 0 && !sweeping && fit < same || fit < near && !sweeping || together)):
		return None
	case needs == lex.NeedsSubject && fit == narrower && !sweeping:
		return None
	case needs == lex.NeedsPurpose && (fit < near || bare && (!a.Topic || !b.Topic) && !sweeping):
		return None
	case fit == narrower && (!stated(a) || !stated(b)):
		return None
	}
	certain := fit >= near && stated(a) && stated(b) && (needs != lex.NeedsSubject || !bare) && (needs != lex.NeedsPurpose || fit == same && a.Topic && b.Topic)
	return sure(certain && (!together || fit == same && len(a.Component)+len(b.Component) == 0), &a.Claim, &b.Claim)
}

// judgeSlots compares two statements that fill one slot, where no family knows the topic.
func (f *finder) judgeSlots(a, b *claim.Pick) verdict {
	command := a.Form == claim.CommandLine || b.Form == claim.CommandLine
	known := func(p *claim.Pick) bool {
		return slices.ContainsFunc(p.Filler, func(w *lex.Word) bool { return len(w.Options) > 0 })
	}
	if acknowledges(a, b) || acknowledges(b, a) && !b.Overrides || known(a) && known(b) && !(a.Is(clause.Only) && b.Is(clause.Only)) || !a.About.Meets(b.About) {
		return verdict{}
	}
	level := f.weighSlots(a, b, command)
	if level == None {
		return verdict{}
	}
	reason := "They settle %s differently: %s, then %s."
	if command {
		reason = "Only one way is allowed for %s, and they give two: %s, then %s."
	}
	return verdict{level: level, command: command, reason: func() string {
		return fmt.Sprintf(reason, f.quote(shared(&a.Claim, &b.Claim), &a.Claim), quote(a.Name), quote(b.Name))
	}}
}

func (f *finder) weighSlots(a, b *claim.Pick, command bool) Level {
	fit, together := f.fitOf(&a.Claim, &b.Claim), a.Source == b.Source
	only := a.Is(clause.Only) || b.Is(clause.Only)
	sweeping := only || a.Is(clause.Universal) || b.Is(clause.Universal)
	if command {
		if !only || a.Form == claim.Plain || b.Form == claim.Plain || a.Stance < clause.Requires && !a.Is(clause.Only) || b.Stance < clause.Requires && !b.Is(clause.Only) || fit < near && !(a.Is(clause.Only) && b.Is(clause.Only) && fit == narrower) {
			return None
		}
		return sure(a.Is(clause.Only) && b.Is(clause.Only) && fit >= near, &a.Claim, &b.Claim)
	}
	telling := shared(&a.Claim, &b.Claim).Without(lex.Weak | lex.Local)
	ordered := a.Stance == clause.Requires && b.Stance == clause.Requires
	sameVerb := a.Verb == b.Verb || a.Says(b.Verb) || b.Says(a.Verb) || a.Verb == nil || b.Verb == nil || a.Verb.Is(lex.Light) && b.Verb.Is(lex.Light)
	switch {
	case fit < near, together && (a.Section == b.Section || fit < same || !sweeping || !ordered || !a.Verb.Is(lex.Verb) || !b.Verb.Is(lex.Verb)), len(telling) == 0 && !(sweeping && ordered && fit == same):
		return None
	case (a.Form == claim.Path) != (b.Form == claim.Path), a.Form == claim.Path && (!sameVerb || !ordered && !sweeping && len(telling) < 2 && telling.Any(lex.Broad)):
		return None
	case a.Form == claim.Plain || b.Form == claim.Plain:
		if !sameVerb || a.Part != b.Part || fit < same || together || len(telling) < 2 && telling.Any(lex.Broad) && a.Verb.Is(lex.Light) {
			return None
		}
		return Likely
	}
	return sure(sweeping && fit == same && sameVerb && !together, &a.Claim, &b.Claim)
}
