package clash

import (
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// judgeSlots compares two statements that fill one slot, where no family knows the topic.
func (f *finder) judgeSlots(a, b *claim.Pick) verdict {
	command := a.Form == claim.CommandLine || b.Form == claim.CommandLine
	known := func(p *claim.Pick) bool {
		return slices.ContainsFunc(p.Filler, func(w *lex.Word) bool { return len(w.Options) > 0 })
	}
	leftToFamilies := known(a) && known(b) && (!a.Is(clause.Only) || !b.Is(clause.Only))
	if leftToFamilies || acknowledges(a, b) || acknowledges(b, a) && !b.Overrides || !a.About.Meets(b.About) {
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
	names := a.Form == claim.Proper && b.Form == claim.Proper && a.Stance != clause.Mentions && b.Stance != clause.Mentions &&
		len(telling.Without(lex.Broad)) > 0 && !a.Is(clause.Secondary) && !b.Is(clause.Secondary)
	return sure((sweeping || names) && fit == same && sameVerb && !together, &a.Claim, &b.Claim)
}
