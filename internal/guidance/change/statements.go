package change

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
)

// The values of [Statement.Change].
const (
	added   = "added"
	removed = "removed"
	changed = "changed"
	moved   = "moved"
)

// A Statement is one that a change adds, removes, changes or moves. A removed one has its old place.
type Statement struct {
	Change string        `json:"change"`
	Path   string        `json:"path"`
	Line   int           `json:"line"`
	Text   string        `json:"text"`
	Was    string        `json:"was,omitempty"`
	From   *report.Place `json:"from,omitempty"` // Where one that is changed or moved stood.
	Ban    string        `json:"ban,omitempty"`  // "lifted" if a ban is removed; "reversed" if it turns into, or comes from, an order.
}

// Two statements are versions of one if they share this much of their words.
const (
	alikeInSection = 0.5
	alikeElsewhere = 0.75
	maxHolders     = 200 // A word that more statements have does not help to find a pair.
)

func compareStatements(before, after map[string]*discover.File) []Statement {
	was, is := changedUnits(before, after), changedUnits(after, before)
	list := []Statement{}
	pair := func(change string, old, now *unit) {
		s := Statement{
			Change: change, Path: now.path, Line: now.line, Text: now.String(),
			From: &report.Place{Path: old.path, Line: old.line},
		}
		if change == changed {
			if s.Was = old.String(); old.isBan() && !now.isBan() || !old.isBan() && now.opensWithBan() {
				s.Ban = "reversed"
			}
		}
		list = append(list, s)
	}
	inSection := func(u *unit) string { return u.path + "\x00" + u.heading }
	oldSections, newSections := keys(was, inSection), keys(is, inSection)

	pairEqual(was, is, func(u *unit) string { return inSection(u) + "\x00" + u.key() }, func(_, _ *unit) {})
	pairEqual(was, is, func(u *unit) string { return u.path + "\x00" + u.key() }, func(old, now *unit) {
		if newSections[inSection(old)] || oldSections[inSection(now)] { // Otherwise only the heading has changed.
			pair(moved, old, now)
		}
	})
	pairEqual(was, is, (*unit).key, func(old, now *unit) { pair(moved, old, now) })
	pairAlike(was, is, func(old, now *unit) { pair(changed, old, now) })
	for _, u := range unpaired(was) {
		s := Statement{Change: removed, Path: u.path, Line: u.line, Text: u.String()}
		if u.isBan() {
			s.Ban = "lifted"
		}
		list = append(list, s)
	}
	for _, u := range unpaired(is) {
		list = append(list, Statement{Change: added, Path: u.path, Line: u.line, Text: u.String()})
	}
	slices.SortStableFunc(list, func(a, b Statement) int {
		return cmp.Or(min(len(b.Ban), 1)-min(len(a.Ban), 1), cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	return list
}

// changedUnits returns the units of those files that the other version lacks, or has with another text.
func changedUnits(files, other map[string]*discover.File) (units []*unit) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if other[name] != nil {
			text, _ := files[name].Text() // Two that cannot be read count as equal.
			if otherText, _ := other[name].Text(); bytes.Equal(text, otherText) {
				continue
			}
		}
		units = append(units, unitsOf(files[name])...)
	}
	return units
}

func keys(units []*unit, key func(*unit) string) map[string]bool {
	set := map[string]bool{}
	for _, u := range units {
		set[key(u)] = true
	}
	return set
}

func unpaired(units []*unit) []*unit {
	return slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return u.paired })
}

// pairEqual pairs, in order, the units that are not paired yet and have equal keys.
func pairEqual(was, is []*unit, key func(*unit) string, visit func(old, now *unit)) {
	waiting := map[string][]*unit{}
	for _, old := range unpaired(was) {
		waiting[key(old)] = append(waiting[key(old)], old)
	}
	for _, now := range unpaired(is) {
		if k := key(now); len(waiting[k]) > 0 {
			old := waiting[k][0]
			waiting[k], old.paired, now.paired = waiting[k][1:], true, true
			visit(old, now)
		}
	}
}

// pairAlike pairs the units that share most of their words, the most alike first.
func pairAlike(was, is []*unit, visit func(old, now *unit)) {
	type candidate struct {
		old, now *unit
		likeness float64
	}
	was = unpaired(was)
	holders, sizes := map[string][]int{}, make([]int, len(was))
	for i, old := range was {
		for _, word := range wordsOf(old) {
			holders[word] = append(holders[word], i)
			sizes[i]++
		}
	}
	var candidates []candidate
	for _, now := range unpaired(is) {
		words, shared := wordsOf(now), map[int]int{}
		for _, word := range words {
			if len(holders[word]) <= maxHolders {
				for _, i := range holders[word] {
					shared[i]++
				}
			}
		}
		for _, i := range slices.Sorted(maps.Keys(shared)) {
			c := candidate{was[i], now, 2 * float64(shared[i]) / float64(len(words)+sizes[i])}
			if c.old.path == now.path && c.old.heading == now.heading && c.likeness >= alikeInSection {
				c.likeness++ // One that has stayed in its section is the likelier.
			}
			if c.likeness >= alikeElsewhere {
				candidates = append(candidates, c)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, c := range candidates {
		if !c.old.paired && !c.now.paired {
			c.old.paired, c.now.paired = true, true
			visit(c.old, c.now)
		}
	}
}

// wordsOf returns a unit's distinct words. Each character of Chinese or Japanese is one.
func wordsOf(u *unit) (words []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(u.text),
		func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
