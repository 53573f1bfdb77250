package clash

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	lex "github.com/lore/lore/conflicts/internal/lexicon"
)

// maxBucket is the most claims under one key with which a claim is compared. It keeps the cost linear when a file
// repeats near-identical rules by the thousand.
const maxBucket = 24

type anyClaim interface{ Base() *claim.Claim }

// A kind is one way for claims of one sort to clash.
type kind[C anyClaim] struct {
	kind   Kind
	claims func(*claim.Claims) []C
	keys   func(C, *keys)
	judge  func(a, b C) verdict // a loads first.
}

// keys is how a claim is found. Two claims of one group are judged if one has every word that the other needs.
type keys struct {
	group      *lex.Family
	needs, has lex.Set
}

// A key is a word, or a stand-in for a word within a group. Maps are quickest with one pointer.
type key = *lex.Word

type grouped struct {
	group *lex.Family
	word  *lex.Word
}

// An index files the claims of one scope.
type index[C anyClaim] struct {
	needing map[key][]C // By the rarest word that each needs.
	having  map[key][]C // By each word that they have.
}

// A searcher judges the candidate pairs of one kind.
type searcher[C anyClaim] struct {
	*finder
	kind[C]
	scratch  keys
	standIns map[grouped]key
	counts   map[key]int32 // How many claims have each word.
	needed   map[key]bool  // The words that are some claim's rarest.
	indexes  map[*scope]*index[C]
}

func search[C anyClaim](f *finder, k kind[C]) {
	s := &searcher[C]{
		finder: f, kind: k, counts: map[key]int32{}, needed: map[key]bool{}, indexes: map[*scope]*index[C]{},
		standIns: map[grouped]key{},
	}
	for _, sc := range f.scopes {
		s.each(sc, func(_ C, k *keys) {
			for _, w := range k.has {
				s.counts[w]++
			}
		})
	}
	for _, sc := range f.scopes {
		s.each(sc, func(_ C, k *keys) { s.needed[s.rarest(k)] = true })
	}
	scratch := newIndex[C]()
	for _, sc := range f.scopes {
		own := scratch
		if sc.shared {
			own = newIndex[C]()
			s.indexes[sc] = own
		}
		s.each(sc, func(c C, k *keys) {
			s.probe(own, c, k)
			s.file(own, c, k)
		})
		if len(scratch.having) > 1024 {
			scratch = newIndex[C]() // Clearing a map costs what it once held.
		}
		clear(scratch.having)
		clear(scratch.needing)
	}
	for _, sc := range f.scopes {
		s.each(sc, func(c C, k *keys) {
			for _, other := range sc.with {
				s.probe(s.indexes[other], c, k)
			}
		})
	}
}

func newIndex[C anyClaim]() *index[C] {
	return &index[C]{needing: map[key][]C{}, having: map[key][]C{}}
}

func (s *searcher[C]) each(sc *scope, visit func(C, *keys)) {
	for _, i := range sc.sources {
		for _, c := range s.claims(&s.sources[i].Claims) {
			s.scratch = keys{needs: s.scratch.needs[:0], has: s.scratch.has[:0]}
			s.keys(c, &s.scratch)
			s.regroup(s.scratch.needs)
			s.regroup(s.scratch.has)
			visit(c, &s.scratch)
		}
	}
}

// regroup replaces words by their stand-ins in the current claim's group, if it has one.
func (s *searcher[C]) regroup(words lex.Set) {
	for i := 0; s.scratch.group != nil && i < len(words); i++ {
		at := grouped{s.scratch.group, words[i]}
		if s.standIns[at] == nil {
			s.standIns[at] = &lex.Word{}
		}
		words[i] = s.standIns[at]
	}
}

// rarest returns the needed word that the fewest claims have. It is nil if the claim needs none.
func (s *searcher[C]) rarest(k *keys) (best key) {
	least := int32(0)
	for _, w := range k.needs {
		if n := s.counts[w]; best == nil || n < least {
			best, least = w, n
		}
	}
	return best
}

func (s *searcher[C]) file(in *index[C], c C, k *keys) {
	add := func(buckets map[key][]C, at key) {
		if len(buckets[at]) < maxBucket {
			buckets[at] = append(buckets[at], c)
		}
	}
	if at := s.rarest(k); at != nil {
		add(in.needing, at)
	}
	for _, w := range k.has {
		if s.needed[w] {
			add(in.having, w)
		}
	}
}

func (s *searcher[C]) probe(in *index[C], c C, k *keys) {
	if at := s.rarest(k); at != nil {
		s.judgeAll(c, in.having[at])
	}
	for _, w := range k.has {
		s.judgeAll(c, in.needing[w])
	}
}

func (s *searcher[C]) judgeAll(c C, others []C) {
	if len(others) == 0 || s.full(c.Base().Statement) && compare(others[len(others)-1].Base().Statement, c.Base().Statement) < 0 {
		return
	}
	for _, other := range others {
		a, b := other, c
		if !s.worthJudging(a.Base(), b.Base()) {
			continue
		}
		if compare(a.Base().Statement, b.Base().Statement) > 0 {
			a, b = b, a
		}
		if s.echoes[echo{a.Base().Statement, b.Base().Source}] == maxEchoes {
			continue
		}
		if v := s.judge(a, b); v.level != None {
			s.record(s.kind.kind, a.Base(), b.Base(), v)
		}
	}
}

// full reports whether nothing more could be recorded for a statement.
func (f *finder) full(b *claim.Statement) bool {
	clashes := f.found[b]
	return len(clashes) == maxClashes && !slices.ContainsFunc(clashes, func(c Clash) bool { return c.Level < Certain })
}
