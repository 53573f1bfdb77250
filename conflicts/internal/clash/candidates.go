package clash

import (
	"iter"
	"path"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/internal/guidance/applies"
)

// A candidate is two claims with one topic, whose files load together. The first loads first.
type candidate struct {
	a, b *claim.Claim
	// values is how many different things their folders say of the topic, as far as the groups keep them.
	values int
}

// A topic is the claims that have one kind and topic, in groups.
type topic map[groupKey][]*claim.Claim

type groupKey struct {
	folder string
	denies bool
}

// candidates pairs each claim with those of its own folder and the folders above. The work grows with the number of
// claims, since a group has a limit and siblings never meet.
func candidates(sources []Source) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		folders := make([][]string, len(sources))
		for i, source := range sources {
			folders[i] = ancestors(applies.Home(source.AppliesTo))
		}
		for _, claims := range byTopic(sources) {
			groups := topic{}
			for _, c := range claims {
				if key := (groupKey{folders[c.Source][0], c.Denies}); hasRoom(groups[key], c) {
					groups[key] = append(groups[key], c)
				}
			}
			for _, c := range claims {
				for _, pair := range groups.partners(c, folders[c.Source]) {
					if applies.Overlap(sources[pair.a.Source].AppliesTo, sources[pair.b.Source].AppliesTo) &&
						!yield(pair) {
						return
					}
				}
			}
		}
	}
}

// byTopic returns the claims of each topic that has several, in the order in which they load.
func byTopic(sources []Source) (topics [][]*claim.Claim) {
	type key struct {
		kind  claim.Kind
		topic string
	}
	first, place := map[key]*claim.Claim{}, map[*claim.Claim]int{}
	for _, source := range sources {
		for _, c := range source.Claims {
			opener := first[key{c.Kind, c.Topic}]
			if opener == nil {
				first[key{c.Kind, c.Topic}] = c
				continue
			}
			if _, listed := place[opener]; !listed {
				place[opener], topics = len(topics), append(topics, []*claim.Claim{opener})
			}
			topics[place[opener]] = append(topics[place[opener]], c)
		}
	}
	return topics
}

// partners returns a claim's candidates. Folders starts with its own, where it meets only the claims before it.
func (t topic) partners(c *claim.Claim, folders []string) (pairs []candidate) {
	for i, folder := range folders {
		for _, denies := range opposedSigns(c) {
			group := t[groupKey{folder, denies}]
			values := countValues(group, c)
			for _, other := range group {
				switch order := inLoadOrder(other, c); {
				case order < 0:
					pairs = append(pairs, candidate{other, c, values})
				case order > 0 && i > 0: // Some agents load the nearest file first.
					pairs = append(pairs, candidate{c, other, values})
				}
			}
		}
	}
	return pairs
}

// opposedSigns returns the values of Denies that a claim which disagrees with c can have.
func opposedSigns(c *claim.Claim) []bool {
	switch {
	case c.Denies:
		return []bool{false}
	case c.Kind == claim.Pick:
		return []bool{false, true}
	}
	return []bool{c.Kind == claim.Call || c.Kind == claim.Path || c.Kind == claim.Order || c.Kind == claim.Label}
}

func countValues(group []*claim.Claim, c *claim.Claim) int {
	values := []string{c.Value}
	for _, other := range group {
		if !slices.Contains(values, other.Value) {
			if values = append(values, other.Value); len(values) > maxValues {
				break
			}
		}
	}
	return len(values)
}

// ancestors returns a folder and those above it.
func ancestors(folder string) []string {
	folders := []string{folder}
	for path.Dir(folder) != folder {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}
