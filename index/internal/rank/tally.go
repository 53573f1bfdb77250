package rank

import "slices"

// A tally holds a positive number for some documents. It is several times faster than a map, and is a heap that pops
// the document with the highest number.
type tally struct {
	values []float64 // By document.
	docs   []int     // Those that have a value.
}

func (t *tally) get(doc int) float64 {
	if doc < len(t.values) {
		return t.values[doc]
	}
	return 0
}

func (t *tally) add(doc int, value float64) { t.raise(doc, t.get(doc)+value) }

func (t *tally) raise(doc int, value float64) {
	if doc >= len(t.values) {
		t.values = append(t.values, make([]float64, doc+1)...)
	}
	if t.values[doc] == 0 && value > 0 {
		t.docs = append(t.docs, doc)
	}
	t.values[doc] = max(t.values[doc], value)
}

// intersect keeps the documents that other has too, each with the lower value.
func (t *tally) intersect(other *tally) {
	t.docs = slices.DeleteFunc(t.docs, func(doc int) bool {
		t.values[doc] = min(t.values[doc], other.get(doc))
		return t.values[doc] == 0
	})
}

func (t *tally) reset() {
	for _, doc := range t.docs {
		t.values[doc] = 0
	}
	t.docs = t.docs[:0]
}

func (t *tally) Len() int           { return len(t.docs) }
func (t *tally) Less(i, j int) bool { return t.values[t.docs[i]] > t.values[t.docs[j]] }
func (t *tally) Swap(i, j int)      { t.docs[i], t.docs[j] = t.docs[j], t.docs[i] }
func (t *tally) Push(doc any)       { t.docs = append(t.docs, doc.(int)) }

func (t *tally) Pop() any {
	doc := t.docs[len(t.docs)-1]
	t.docs = t.docs[:len(t.docs)-1]
	return doc
}
