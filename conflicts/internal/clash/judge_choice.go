package clash

import (
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
)

func (c comparison) judgePicks(a, b *claim.Claim) Verdict {
	family := a.Family
	verdict := Verdict{Level: Certain, Kind: "choice"}
	switch rejects := a.Denies || b.Denies; {
	case rejects != (a.Value == b.Value):
		return passOver("they agree")
	case rejects:
		verdict.Reason = opposed(a.Value, a)
	default:
		verdict.Reason = fmt.Sprintf("They choose the %s differently: %s, then %s.", family.Name, a.Value, b.Value)
	}
	// covers reports whether a firm choice is for all that another is for.
	covers := func(general, special *claim.Claim) bool {
		isElsewhere := func(key string) bool { return !slices.Contains(special.Rest, key) }
		named := len(general.Rest) > 0 || !family.NeedsSubject
		return named && general.Firm && special.Firm && !special.Denies &&
			!slices.ContainsFunc(general.Rest, isElsewhere)
	}
	switch {
	case family.Style && c.forOtherLanguages(a, b):
		return passOver("their guides are about different programming languages")
	case a.Section == b.Section:
		return passOver("they stand in one section, which lists both")
	case len(a.Rest) == 0 && len(b.Rest) == 0 && aboutDifferentThings(a, b):
		return passOver("their headings name different things")
	case slices.Equal(a.Rest, b.Rest):
		return verdict
	case a.Source != b.Source && (covers(a, b) || covers(b, a)):
		return verdict.doubted("one of them is for a special case")
	}
	return passOver("they choose for different things")
}
