package cue

// A table maps the hash of each phrase, and of each start of one, to its cues. It is an open-addressed array, which
// takes less than half the time of a map both to fill and to search, and every word of a document is searched for.
type table struct {
	slots []slot // The length is a power of two.
	used  int
}

type slot struct {
	key      token // 0 in a free slot.
	cues     [5]ID // The first count are in use.
	count    uint8
	isPrefix bool // A longer phrase starts with this one.
}

// find returns a key's slot, or the free one where it belongs.
func (t *table) find(key token) *slot {
	for i := key >> 32; ; i++ {
		if s := &t.slots[i&token(len(t.slots)-1)]; s.key == key || s.key == 0 {
			return s
		}
	}
}

// enter returns a key's slot, which is valid until the next call.
func (t *table) enter(key token) *slot {
	if t.used >= len(t.slots)/2 {
		old := t.slots
		t.slots = make([]slot, max(4*len(old), 512))
		for _, s := range old {
			if s.key != 0 {
				*t.find(s.key) = s
			}
		}
	}
	s := t.find(key)
	if s.key == 0 {
		s.key = key
		t.used++
	}
	return s
}
