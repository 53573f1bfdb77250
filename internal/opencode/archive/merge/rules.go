package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config/native"
)

// The last rule that matches a request wins, so a rule that is merely added can defeat one that is there. The rules of
// a config or of an agent are therefore merged all together or not at all.

func ruleKeys() []string { return []string{"tools", "permission", "permissions"} }

type rule struct{ action, resource, effect string }

func (m *merger) rules(path []string, local, incoming *jsonc.Node) {
	ours, theirs := rulesOf(local), rulesOf(incoming)
	if len(theirs) == 0 || slices.Equal(ours, theirs) {
		return
	}
	trial := local.Clone()
	for _, key := range ruleKeys() {
		join(trial, incoming.Get(key).Clone())
	}
	switch merged := rulesOf(trial); {
	case !keepsBoth(merged, ours, theirs):
		m.clash(append(slices.Clone(path), cmp.Or(
			incoming.Get("permissions"), incoming.Get("permission"), incoming.Get("tools")).Key))
	case !slices.Equal(merged, ours):
		local.Children, m.added = trial.Children, true
	}
}

// join adds a member to an object, or the parts of it that the object's own member lacks.
func join(object, member *jsonc.Node) {
	if member == nil {
		return
	}
	switch own := object.Get(member.Key); {
	case own == nil:
		object.Children = append(object.Children, member)
	case own.Is(jsonc.Object):
		for _, child := range member.Members() {
			join(own, child)
		}
	case own.Is(jsonc.Array):
		for _, item := range member.Items() {
			if !slices.ContainsFunc(own.Children, func(n *jsonc.Node) bool { return ruleOf(n) == ruleOf(item) }) {
				own.Children = append(own.Children, item)
			}
		}
	}
}

func ruleOf(node *jsonc.Node) rule {
	return rule{node.Get("action").Str(), node.Get("resource").Str(), node.Get("effect").Str()}
}

// rulesOf returns the rules of a config or an agent, in the order in which they apply.
func rulesOf(holder *jsonc.Node) (rules []rule) {
	for _, node := range slices.Concat(native.TakeRules(holder.Get("tools").Clone()),
		native.TakeRules(holder.Get("permission").Clone()), holder.Get("permissions").Items()) {
		rules = append(rules, ruleOf(node))
	}
	return rules
}

// keepsBoth reports whether merged has every rule of both sides, and no contest between two rules that is new or that
// ends otherwise than on a side that has both.
func keepsBoth(merged, ours, theirs []rule) bool {
	all, sides := lastPlaces(merged), []map[rule]int{lastPlaces(ours), lastPlaces(theirs)}
	if slices.ContainsFunc(slices.Concat(ours, theirs), func(r rule) bool { return all[r] == 0 }) {
		return false
	}
	for loser, earlier := range all {
		for winner, later := range all {
			if earlier >= later || loser.effect == winner.effect ||
				!mayOverlap(loser.action, winner.action) || !mayOverlap(loser.resource, winner.resource) {
				continue
			}
			known := false
			for _, side := range sides {
				if side[loser] > side[winner] && side[winner] > 0 {
					return false
				}
				known = known || side[loser] > 0 && side[winner] > 0
			}
			if !known {
				return false
			}
		}
	}
	return true
}

// lastPlaces returns the last place of each rule, from 1.
func lastPlaces(rules []rule) map[rule]int {
	places := map[rule]int{}
	for n, r := range rules {
		places[r] = n + 1
	}
	return places
}

// mayOverlap reports false only if no request can match both patterns, because they start or end differently. The home
// has several spellings, so a pattern that starts with it may start with anything.
func mayOverlap(a, b string) bool {
	const open = "*?~${}"
	ends := func(pattern string) (start, end string) {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
		if bare, ok := strings.CutSuffix(pattern, " *"); ok {
			pattern = bare + "*" // It matches without the space too.
		}
		pattern = strings.Replace(pattern, "$HOME", "~", 1)
		first := strings.IndexAny(pattern, open)
		if first < 0 {
			return pattern + "\x00", "\x00" + pattern // Nothing may follow it, or come before.
		}
		return pattern[:first], pattern[strings.LastIndexAny(pattern, open)+1:]
	}
	startA, endA := ends(a)
	startB, endB := ends(b)
	return (strings.HasPrefix(startA, startB) || strings.HasPrefix(startB, startA)) &&
		(strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA))
}
