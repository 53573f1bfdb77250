package clash

import (
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clause"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

const settledDifferently = "They settle %s differently: %s, then %s."

// judgeSlots compares two statements that fill one slot, where no family knows the topic.
func (f *finder) judgeSlots(a, b *claim.Pick) verdict {
	command := a.Form == claim.CommandLine || b.Form == claim.CommandLine
	known := func(p *claim.Pick) bool {
		return slices.ContainsFunc(p.Filler, func(w *lex.Word) bool { return len(w.Options) > 0 })
	}
	leftToFamilies := known(a) && known(b) && (!a.Is(clause.Only) || !b.Is(clause.Only))
	if leftToFamilies || a.Entry != nil && a.Entry == b.Entry || acknowledges(a, b) || acknowledges(b, a) && b.Awareness != claim.Overrides || !a.About.Meets(b.About) {
		return verdict{}
	}
	weigh := weighSlots
	if command {
		weigh = weighWays
	}
	level := discount(weigh(a, b, f.fitOf(&a.Claim, &b.Claim)), &a.Claim, &b.Claim, command)
	if level == None {
		return verdict{}
	}
	kind, reason := Choice, settledDifferently
	if command {
		kind, reason = Command, "Only one way is allowed for %s, and they give two: %s, then %s."
	}
	return verdict{level: level, kind: kind, reason: func() string {
		return fmt.Sprintf(reason, f.quote(shared(&a.Claim, &b.Claim), &a.Claim), quote(a.Name), quote(b.Name))
	}}
}

// weighWays grades two commands for one task, which clash only if one is to be the only way.
func weighWays(a, b *claim.Pick, fit fit) Level {
	given := func(p *claim.Pick) bool {
		return p.Form != claim.Plain && (p.Stance >= clause.Requires || p.Is(clause.Only))
	}
	one, both := a.Is(clause.Only) || b.Is(clause.Only), a.Is(clause.Only) && b.Is(clause.Only)
	if !one || a.Node.Lead != nil && a.Node.Lead == b.Node.Lead || !given(a) || !given(b) || fit == apart || fit == narrower && !both {
		return None
	}
	return sure(both && fit >= near, &a.Claim, &b.Claim)
}

func weighSlots(a, b *claim.Pick, fit fit) Level {
	together := a.Source == b.Source
	telling := shared(&a.Claim, &b.Claim).Without(lex.Weak | lex.Local)
	thin := len(telling) < 2 && telling.Any(lex.Broad)
	sweeping := a.Is(clause.Only|clause.Universal) || b.Is(clause.Only|clause.Universal)
	ordered := a.Stance == clause.Requires && b.Stance == clause.Requires
	emphatic := sweeping && ordered && fit == same
	parallel := fit == same && a.Verb == b.Verb && a.Form == claim.Proper && b.Form == claim.Proper && max(a.Stance, b.Stance) == clause.Requires
	switch {
	case fit < near, len(telling) == 0 && !emphatic, (a.Form == claim.Path) != (b.Form == claim.Path):
		return None
	case !emphatic && (wordy(a) || wordy(b)):
		return None
	case together && (!emphatic && !parallel || a.Section == b.Section || a.Verb == nil || b.Verb == nil):
		return None
	case a.Form == claim.Path && (!sameVerb(a, b) || thin && !ordered && !sweeping):
		return None // Each folder has its own layout.
	case a.Form == claim.Plain || b.Form == claim.Plain:
		if !sameVerb(a, b) || a.Part != b.Part || fit < same || together || thin && a.Verb.Is(lex.Light) {
			return None
		}
		return Likely
	}
	named := func(p *claim.Pick) bool {
		return p.Form == claim.Proper && p.Stance != clause.Mentions && !p.Is(clause.Secondary)
	}
	plain := sweeping || named(a) && named(b) && len(telling.Without(lex.Broad)) > 0
	return sure(plain && fit == same && sameVerb(a, b) && !together, &a.Claim, &b.Claim)
}

// wordy reports whether a pick is a small part of what its statement says.
func wordy(p *claim.Pick) bool { return len(p.Words) > len(p.About)+len(p.Where)+len(p.Filler)+3 }

func sameVerb(a, b *claim.Pick) bool {
	return a.Verb == nil || b.Verb == nil || a.Says(b.Verb) || b.Says(a.Verb) || a.Verb.Is(lex.Light) && b.Verb.Is(lex.Light)
}
