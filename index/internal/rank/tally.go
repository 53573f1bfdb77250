package rank

import (
	"cmp"
	"slices"
)

// A tally holds a positive number for some documents, in the order of the documents, as postings come. A map would be
// several times slower, and an array of all documents costs more in page faults than a search does in arithmetic.
type tally []entry

type entry struct {
	doc   docNumber
	value float32
}

// A docNumber numbers the documents of all indexes in one series.
type docNumber uint32

const docsPerIndex = 1 << 30 // A scope has at most two: one on disk, and one in memory.

func number(index, doc int) docNumber { return docNumber(index*docsPerIndex + doc) }

func (n docNumber) split() (index, doc int) { return int(n / docsPerIndex), int(n % docsPerIndex) }

// union returns the documents of either tally. One that is in both gets its two values combined.
func union(a, b tally, combine func(x, y float32) float32) tally {
	if len(a) == 0 {
		return b
	}
	both := make(tally, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch x, y := a[0], b[0]; {
		case x.doc < y.doc:
			both, a = append(both, x), a[1:]
		case x.doc > y.doc:
			both, b = append(both, y), b[1:]
		default:
			both, a, b = append(both, entry{x.doc, combine(x.value, y.value)}), a[1:], b[1:]
		}
	}
	return append(append(both, a...), b...)
}

func sum(x, y float32) float32    { return x + y }
func higher(x, y float32) float32 { return max(x, y) }

// intersect returns the documents of t that other has too, each with the lower value. It overwrites t.
func (t tally) intersect(other tally) tally {
	common := t[:0]
	for _, e := range t {
		for len(other) > 0 && other[0].doc < e.doc {
			other = other[1:]
		}
		if len(other) > 0 && other[0].doc == e.doc {
			common = append(common, entry{e.doc, min(e.value, other[0].value)})
		}
	}
	return common
}

// top returns the n entries with the highest values, in order, without sorting the rest.
func (t tally) top(n int) []*entry {
	var best []*entry
	var floor float32
	trim := func() {
		slices.SortFunc(best, func(a, b *entry) int {
			return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(a.doc, b.doc))
		})
		best = best[:min(n, len(best))]
	}
	for i := range t {
		if t[i].value <= floor {
			continue
		}
		if best = append(best, &t[i]); len(best) == 2*n {
			trim()
			floor = best[n-1].value
		}
	}
	trim()
	return best
}
