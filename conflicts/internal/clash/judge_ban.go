package clash

import (
	"fmt"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/internal/guidance/applies"
)

// This file has the judges for a ban against an order: on a command, on a path, or in words.

func judgeCalls(a, b *claim.Claim) Verdict {
	ban, order := banFirst(a, b)
	if !claim.Covers(ban.Command, order.Command) {
		return passOver("the command that is run is no case of the one that is banned")
	}
	if ban.Section == order.Section {
		return passOver("the ban and the command stand in one section, so one qualifies the other")
	}
	return Verdict{Level: Certain, Kind: "command", Reason: opposed(fmt.Sprintf("The command %q", ban.Value), a)}
}

func judgePaths(a, b *claim.Claim) Verdict {
	ban, order := banFirst(a, b)
	if !applies.To([]string{ban.Value}, order.Value) {
		return passOver("the ban does not cover that path")
	}
	return Verdict{
		Level: Certain, Kind: "polarity", Reason: opposed(fmt.Sprintf("To %s %q", ban.Topic, order.Value), a),
	}
}

func judgeOrders(a, b *claim.Claim) Verdict {
	ban, order := banFirst(a, b)
	verdict := Verdict{Level: Certain, Kind: "polarity", Reason: opposed(fmt.Sprintf("%q", order.Value), a)}
	switch {
	case aboutDifferentThings(a, b):
		return passOver("their headings name different things")
	case len(order.Rest) == 0:
		return verdict
	case ban.Source == order.Source || narrowed(ban, order):
		return passOver("the order is for a special case, which the ban may leave out")
	}
	return verdict.doubted("the order is for a special case")
}
