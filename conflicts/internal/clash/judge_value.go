package clash

import (
	"fmt"
	"math"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
)

func (c comparison) judgeVersions(a, b *claim.Claim) Verdict {
	verdict := Verdict{
		Level: Certain, Kind: "value", Reason: fmt.Sprintf("No release is both %s and %s.", a.Value, b.Value),
	}
	// 3.12 and 3.12.4 are one minimum, given more or less exactly.
	twoMinimums := math.IsInf(a.Interval.High, 1) && math.IsInf(b.Interval.High, 1) &&
		!claim.SameRelease(a.Interval, b.Interval)
	switch {
	case a.Section == b.Section:
		return passOver("they stand in one section, which lists both")
	case aboutDifferentThings(a, b):
		return passOver("their headings name different things")
	case !a.Interval.Overlaps(b.Interval):
		return verdict
	case twoMinimums && c.sameScope(a, b):
		verdict.Reason = fmt.Sprintf("They give two minimum versions: %s, then %s.", a.Value, b.Value)
		return verdict.doubted("the later release meets both")
	}
	return passOver("some release meets both")
}

func (c comparison) judgeAmounts(pair candidate) Verdict {
	a, b := pair.a, pair.b
	x, y := a.Interval, b.Interval
	isLimit := func(i claim.Interval) bool { return i.Low != i.High }
	// A line length is a limit even where it does not say so, and two limits disagree though the stricter meets both.
	bothLimits := isLimit(x) && isLimit(y) || !a.Setting.NeedsSubject
	switch {
	case !slices.Equal(a.Rest, b.Rest):
		return passOver("the values are for different things")
	case bound(x) == bound(y) || x.Overlaps(y) && !bothLimits:
		return passOver("one value meets both")
	case a.Section == b.Section || aboutDifferentThings(a, b):
		return passOver("their headings or their list name different things")
	case c.forOtherLanguages(a, b):
		return passOver("their guides are about different programming languages")
	case !a.Firm && (narrowed(a, b) || narrowed(b, a) || pair.values > maxValues):
		return passOver("their headings, or the many values that it has, show that each is about something else")
	}
	return Verdict{Level: Certain, Kind: "value", Reason: twoValues("the "+a.Setting.Name, a, b)}
}

// bound returns the number that a value or a limit names.
func bound(i claim.Interval) float64 {
	if math.IsInf(i.Low, -1) {
		return i.High
	}
	return i.Low
}

func twoValues(name string, a, b *claim.Claim) string {
	return fmt.Sprintf("They give %s two values: %s, then %s.", name, a.Value, b.Value)
}
