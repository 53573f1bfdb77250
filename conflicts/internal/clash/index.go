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

// A key is a word that some claim needs, within that claim's group.
type key[C anyClaim] struct {
	count  int  // Of the claims that have it.
	rarest bool // It is the rarest that some claim needs.
	// The claims under it in the scope that is being filed.
	scope  *scope
	bucket bucket[C]
}

type bucket[C anyClaim] struct{ needing, having []C }

// An entry is a claim with its keys.
type entry[C anyClaim] struct {
	claim      C
	needs, has []*key[C]
}

// A searcher judges the candidate pairs of one kind.
type searcher[C anyClaim] struct {
	*finder
	kind[C]
	groups map[*lex.Family]map[*lex.Word]*key[C]
	words  keys      // Scratch space.
	spare  []*key[C] // From which the entries' lists are cut.
}

func search[C anyClaim](f *finder, k kind[C]) {
	s := &searcher[C]{finder: f, kind: k, groups: map[*lex.Family]map[*lex.Word]*key[C]{}}
	entries := make([][]entry[C], len(f.scopes))
	for i, sc := range f.scopes {
		entries[i] = s.entriesOf(sc)
	}
	for _, step := range []func(*entry[C]){s.findNeeds, s.findHas, (*entry[C]).keepRarest} {
		for _, list := range entries {
			for i := range list {
				step(&list[i])
			}
		}
	}
	// A scope is filed once. It meets its own claims as they come, and then those of the scopes that load with it.
	for i, sc := range f.scopes {
		for _, e := range entries[i] {
			s.probe(sc, e)
			e.file(sc)
		}
		for _, other := range sc.with {
			for _, e := range entries[other] {
				s.probe(sc, e)
			}
		}
	}
}

func (s *searcher[C]) entriesOf(sc *scope) (entries []entry[C]) {
	for _, i := range sc.sources {
		claims := s.claims(&s.sources[i].Claims)
		entries = slices.Grow(entries, len(claims))
		for _, c := range claims {
			entries = append(entries, entry[C]{claim: c})
		}
	}
	return entries
}

// wordsOf puts the words of a claim in s.words, and returns the keys of its group.
func (s *searcher[C]) wordsOf(c C) map[*lex.Word]*key[C] {
	s.words = keys{needs: s.words.needs[:0], has: s.words.has[:0]}
	s.keys(c, &s.words)
	if s.groups[s.words.group] == nil {
		s.groups[s.words.group] = map[*lex.Word]*key[C]{}
	}
	return s.groups[s.words.group]
}

// list returns an empty list with room for n keys.
func (s *searcher[C]) list(n int) []*key[C] {
	if len(s.spare) < n {
		s.spare = make([]*key[C], n+1024)
	}
	list := s.spare[:0:n]
	s.spare = s.spare[n:]
	return list
}

func (s *searcher[C]) findNeeds(e *entry[C]) {
	group := s.wordsOf(e.claim)
	e.needs = s.list(len(s.words.needs))
	for _, w := range s.words.needs {
		if group[w] == nil {
			group[w] = &key[C]{}
		}
		e.needs = append(e.needs, group[w])
	}
}

func (s *searcher[C]) findHas(e *entry[C]) {
	group := s.wordsOf(e.claim)
	e.has = s.list(len(s.words.has))
	for _, w := range s.words.has {
		if k := group[w]; k != nil {
			e.has = append(e.has, k)
			k.count++
		}
	}
}

// keepRarest reduces what an entry needs to the one key that the fewest claims have.
func (e *entry[C]) keepRarest() {
	if len(e.needs) > 0 {
		e.needs[0] = slices.MinFunc(e.needs, func(x, y *key[C]) int { return x.count - y.count })
		e.needs, e.needs[0].rarest = e.needs[:1], true
	}
}

// in returns the claims under the key in a scope, and forgets those of the scope before.
func (k *key[C]) in(sc *scope) *bucket[C] {
	if k.scope != sc {
		k.scope, k.bucket = sc, bucket[C]{k.bucket.needing[:0], k.bucket.having[:0]}
	}
	return &k.bucket
}

func (e entry[C]) file(sc *scope) {
	for _, k := range e.needs {
		if b := k.in(sc); len(b.needing) < maxBucket {
			b.needing = append(b.needing, e.claim)
		}
	}
	for _, k := range e.has {
		if b := k.in(sc); k.rarest && len(b.having) < maxBucket {
			b.having = append(b.having, e.claim)
		}
	}
}

func (s *searcher[C]) probe(sc *scope, e entry[C]) {
	for _, k := range e.needs {
		s.judgeAll(e.claim, k.in(sc).having)
	}
	for _, k := range e.has {
		s.judgeAll(e.claim, k.in(sc).needing)
	}
}

func (s *searcher[C]) judgeAll(c C, others []C) {
	if len(others) == 0 || s.full(c.Base().Statement) && compare(others[len(others)-1].Base().Statement, c.Base().Statement) < 0 {
		return
	}
	for _, other := range others {
		a, b := other, c
		if s.neverMeet(a.Base(), b.Base()) {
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
