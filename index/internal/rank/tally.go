package rank

import (
	"cmp"
	"slices"
)

// A tally holds a positive number for some documents. It is several times faster than a map.
type tally struct {
	values []float32 // By document.
	docs   []int32   // Those that have a value.
}

func newTally(size int) *tally {
	return &tally{values: make([]float32, size), docs: make([]int32, 0, size)}
}

func (t *tally) get(doc int32) float32 {
	if int(doc) < len(t.values) {
		return t.values[doc]
	}
	return 0
}

func (t *tally) add(doc int32, value float32) { t.raise(doc, t.get(doc)+value) }

func (t *tally) raise(doc int32, value float32) {
	if int(doc) >= len(t.values) { // Deleted documents leave gaps in the numbers.
		t.values = append(t.values, make([]float32, doc+1)...)
	}
	if old := t.values[doc]; value > old {
		if t.values[doc] = value; old == 0 {
			t.docs = append(t.docs, doc)
		}
	}
}

// intersect keeps the documents that other has too, each with the lower value.
func (t *tally) intersect(other *tally) {
	for _, doc := range t.docs {
		t.values[doc] = min(t.values[doc], other.get(doc))
	}
	t.docs = slices.DeleteFunc(t.docs, func(doc int32) bool { return t.values[doc] == 0 })
}

func (t *tally) reset() {
	for _, doc := range t.docs {
		t.values[doc] = 0
	}
	t.docs = t.docs[:0]
}

// top returns the n documents with the highest values, in order, without sorting the rest.
func (t *tally) top(n int) []int32 {
	var best []int32
	var floor float32
	trim := func() {
		slices.SortFunc(best, func(a, b int32) int { return cmp.Or(cmp.Compare(t.values[b], t.values[a]), cmp.Compare(a, b)) })
		best = best[:min(n, len(best))]
	}
	for _, doc := range t.docs {
		if t.values[doc] <= floor {
			continue
		}
		if best = append(best, doc); len(best) == 2*n {
			trim()
			floor = t.values[best[n-1]]
		}
	}
	trim()
	return best
}
