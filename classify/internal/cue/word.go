package cue

const wordBits = 15

// Words is the number of different values of [Word].
const Words = 1 << wordBits

// A Word is a short hash of a stem or a sign. Weights can be learned for it without keeping any text.
type Word uint16

// A wordSet holds words in the order in which they were first added.
type wordSet struct {
	list []Word
	has  [Words / 64]uint64
}

// add leaves out positions and forms, which the cues already weigh.
func (s *wordSet) add(tokens []token) {
	for _, t := range tokens {
		w := Word(t.then(0) >> (64 - wordBits))
		if bit := uint64(1) << (w % 64); t > token(len(formNames)) && s.has[w/64]&bit == 0 {
			s.has[w/64] |= bit
			s.list = append(s.list, w)
		}
	}
}

func (s *wordSet) clear() {
	for _, w := range s.list {
		s.has[w/64] = 0
	}
	s.list = s.list[:0]
}
