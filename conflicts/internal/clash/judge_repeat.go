package clash

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
)

// judgeRepeats judges a sentence, count or variable that stands twice. Such a pair is never certain: the same words may
// be about two things.
func (c comparison) judgeRepeats(pair candidate) Verdict {
	a, b := pair.a, pair.b
	verdict := Verdict{
		Level: Likely, Kind: "value", Reason: twoValues(strconv.Quote(a.Topic), a, b),
		Doubt: "the same words may be about two things",
	}
	switch {
	case a.Value == b.Value || a.Kind == claim.Count && a.Interval.Overlaps(b.Interval):
		return passOver("they agree")
	case pair.values > maxValues:
		return passOver("it stands with many values, so each is about something else")
	case a.Section == b.Section:
		return passOver("they stand in one section, which lists both")
	case a.Kind == claim.Twin:
		return c.judgeTwins(a, b, verdict)
	case !c.sameScope(a, b):
		return passOver("each folder may have its own")
	case a.Kind == claim.Count && !a.Exclusive && !b.Exclusive:
		return passOver("neither says that it counts all there are")
	case a.Kind == claim.Assignment && !sameCommands(a, b):
		return passOver("the variable is set for different commands")
	}
	return verdict
}

func (c comparison) judgeTwins(a, b *claim.Claim, verdict Verdict) Verdict {
	verdict.Reason = fmt.Sprintf("One sentence stands twice: with %s, then with %s.", a.Value, b.Value)
	isName := !a.Firm
	if isName {
		verdict.Kind = "choice"
	}
	switch {
	case narrowed(a, b) || narrowed(b, a):
		return passOver("their headings name different things")
	case isName && (strings.Contains(a.Value, b.Value) || strings.Contains(b.Value, a.Value)):
		return passOver("one name is a longer form of the other")
	case isName && a.Source == b.Source:
		return passOver("one file may say the same of two names")
	case !c.sameScope(a, b) && isName && !a.Exclusive:
		return passOver("each folder may have its own")
	}
	return verdict
}

// judgeLabels judges two lines with one label, of which one has a negation.
func (c comparison) judgeLabels(a, b *claim.Claim) Verdict {
	shared := slices.ContainsFunc(a.Rest, func(key string) bool { return slices.Contains(b.Rest, key) })
	switch {
	case a.Source == b.Source || !c.sameScope(a, b):
		return passOver("only two files for one folder are expected to say the same under a label")
	case !shared:
		return passOver("they speak of different things")
	}
	reason := fmt.Sprintf("Both describe %q, and one denies what the other says.", a.Topic)
	return Verdict{Level: Likely, Kind: "polarity", Reason: reason, Doubt: "their other words differ"}
}

// sameCommands reports whether two code blocks have the same lines besides the two that are compared, and have some.
func sameCommands(a, b *claim.Claim) bool {
	others := func(c *claim.Claim) (lines []string) {
		for _, statement := range c.Block.Statements {
			if statement.Start != c.Start {
				lines = append(lines, statement.Text)
			}
		}
		return lines
	}
	return len(a.Block.Statements) > 1 && slices.Equal(others(a), others(b))
}
