package ingest

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/index"
)

const (
	idLength = 10
	// maxPairs bounds the comparison of edited memories under one heading. Past it they are paired in order.
	maxPairs = 10_000
)

// identify gives the memories just read from one file their ids, and adds the new ones to taken.
//
// An id is a hash of the path, the heading path and a number. Under one heading path, a memory takes over the id of
// the stored memory that it most resembles, so the number survives edits and insertions; a new one gets the lowest
// number that is free.
func identify(fresh, stored []index.Memory, taken map[string]bool) {
	before, now := bySection(stored), bySection(fresh)
	for section, memories := range now {
		inheritIDs(memories, before[section])
	}
	next := map[string]int{}
	for i := range fresh {
		m := &fresh[i]
		for section := sectionKey(m.Headings); m.ID == ""; next[section]++ {
			hash := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%d", m.Path, section, next[section]))
			if id := hex.EncodeToString(hash[:idLength/2]); !taken[id] {
				m.ID, taken[id] = id, true
			}
		}
	}
}

func sectionKey(headings []string) string { return strings.Join(headings, "\n") }

func bySection(memories []index.Memory) map[string][]*index.Memory {
	sections := map[string][]*index.Memory{}
	for i := range memories {
		section := sectionKey(memories[i].Headings)
		sections[section] = append(sections[section], &memories[i])
	}
	return sections
}

func inheritIDs(fresh, stored []*index.Memory) {
	used := map[string]bool{}
	inherit := func(m, from *index.Memory) {
		if m.ID == "" && !used[from.ID] {
			m.ID, used[from.ID] = from.ID, true
		}
	}
	dropPaired := func() {
		fresh = slices.DeleteFunc(fresh, func(m *index.Memory) bool { return m.ID != "" })
		stored = slices.DeleteFunc(stored, func(m *index.Memory) bool { return used[m.ID] })
	}

	byContent := map[string][]*index.Memory{}
	for _, old := range stored {
		byContent[old.Content] = append(byContent[old.Content], old)
	}
	for _, m := range fresh {
		if same := byContent[m.Content]; len(same) > 0 {
			inherit(m, same[0])
			byContent[m.Content] = same[1:]
		}
	}
	if dropPaired(); len(fresh)*len(stored) <= maxPairs {
		for _, p := range rankPairs(fresh, stored) {
			inherit(p.fresh, p.stored)
		}
		return
	}
	for i := range min(len(fresh), len(stored)) {
		inherit(fresh[i], stored[i])
	}
}

type pair struct {
	fresh, stored *index.Memory
	likeness      float64
}

// rankPairs returns every pairing, those that share the most words first.
func rankPairs(fresh, stored []*index.Memory) (pairs []pair) {
	if len(stored) == 0 {
		return nil
	}
	storedWords := make([]map[string]bool, len(stored))
	for i, old := range stored {
		storedWords[i] = words(old.Content)
	}
	for _, m := range fresh {
		own := words(m.Content)
		for i, old := range stored {
			common := 0
			for word := range own {
				if storedWords[i][word] {
					common++
				}
			}
			pairs = append(pairs, pair{m, old, float64(common) / float64(1+len(own)+len(storedWords[i])-common)})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	return pairs
}

func words(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}
