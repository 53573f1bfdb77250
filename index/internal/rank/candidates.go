package rank

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/lore/lore/index/internal/postings"
)

// The parameters of BM25F. Memories are cut to a bounded size, so their usual length is a constant rather than a
// statistic, and a score does not depend on what else the store holds.
const (
	saturation  = 1.2
	lengthBias  = 0.6
	usualLength = 60
	titleWeight = 1.5
	rarityPower = 0.7 // Below 1, since in one project's few memories a word is often rare by chance.

	maxGuesses = 12   // Terms tried in place of one that no document has.
	plenty     = 1000 // Documents with a word, past which its synonyms only help to order the candidates.
)

// A Scope is the documents to search: those of some groups, or of all, in some indexes.
type Scope struct {
	Indexes []*postings.Index
	Groups  []string // Nil for all.
}

// A scorer numbers the documents of all indexes in one series, by interleaving them.
type scorer struct {
	Scope
	ctx     context.Context
	err     error
	size    int    // Of the scope.
	room    int    // That a tally needs.
	inScope *tally // Nil when Groups is.

	counts, spare, best *tally // Scratch space for a form, its further terms, and a concept.
}

// Candidates are the documents that match a query.
type Candidates struct {
	indexes []*postings.Index
	scores  *tally
}

// Candidates scores the documents in scope. It also tells the query how rare its terms are, so it must come before
// [Query.Read].
func (q *Query) Candidates(ctx context.Context, scope Scope) (*Candidates, error) {
	s := &scorer{Scope: scope, ctx: ctx}
	s.measure()
	s.counts, s.spare, s.best = newTally(s.room), newTally(s.room), newTally(s.room)
	found := &Candidates{indexes: scope.Indexes, scores: newTally(s.room)}
	for _, c := range q.concepts {
		s.score(q, c)
		for _, doc := range s.best.docs {
			found.scores.add(doc, float32(c.weight)*s.best.values[doc])
		}
	}
	return found, cmp.Or(s.err, ctx.Err())
}

// Take removes up to n of the best candidates, and returns their scores by id.
func (c *Candidates) Take(n int) (map[string]float64, error) {
	taken := map[string]float64{}
	for _, doc := range c.scores.top(n) {
		id, err := c.indexes[int(doc)%len(c.indexes)].ID(int(doc) / len(c.indexes))
		if err != nil {
			return nil, err
		}
		taken[id], c.scores.values[doc] = float64(c.scores.values[doc]), 0
	}
	return taken, nil
}

func (s *scorer) measure() {
	for _, x := range s.Indexes {
		n, err := x.Len()
		s.note(err)
		s.size, s.room = s.size+n, max(s.room, n*len(s.Indexes))
	}
	if s.Groups == nil {
		return
	}
	s.inScope = newTally(s.room)
	for i, x := range s.Indexes {
		for _, group := range s.Groups {
			s.note(x.Each(s.ctx, postings.Group, group, func(p postings.Posting) { s.inScope.add(s.number(i, p), 1) }))
		}
	}
	s.size = len(s.inScope.docs)
}

func (s *scorer) number(index int, p postings.Posting) int32 {
	return int32(p.Doc*len(s.Indexes) + index)
}

func (s *scorer) note(err error) { s.err = cmp.Or(s.err, err) }

// score leaves in s.best each document's score for the best form of c that it holds.
func (s *scorer) score(q *Query, c *concept) {
	s.best.reset()
	typed := c.forms[0]
	s.scoreForm(typed, math.Inf(1))
	// A rare synonym of a common word is no better a clue than the word.
	ceiling, enough := cmp.Or(typed.rarity, math.Inf(1)), len(s.best.docs) >= plenty
	if typed.rarity == 0 {
		s.guess(q, c)
	}
	for _, f := range c.forms[1:] {
		if enough {
			f.rarity = ceiling
		} else {
			s.scoreForm(f, ceiling)
		}
	}
}

func (s *scorer) scoreForm(f *form, ceiling float64) {
	s.count(s.counts, f.terms[0], f.identifier)
	for _, term := range f.terms[1:] {
		if len(s.counts.docs) > 0 {
			s.count(s.spare, term, false)
			s.counts.intersect(s.spare)
		}
	}
	if n := float64(len(s.counts.docs)); n > 0 {
		f.rarity = min(ceiling, math.Pow(math.Log(1+(float64(s.size)-n+0.5)/(n+0.5)), rarityPower))
	}
	scale := float32(f.weight * f.rarity * (saturation + 1))
	for _, doc := range s.counts.docs {
		count := s.counts.values[doc]
		s.best.raise(doc, scale*count/(count+saturation))
	}
}

// count tallies how often each document holds a term, weighted by field and length.
func (s *scorer) count(into *tally, term string, identifier bool) {
	into.reset()
	field := postings.Text
	if identifier {
		field = postings.Exact
	}
	for i, x := range s.Indexes {
		s.note(x.Each(s.ctx, field, term, func(p postings.Posting) {
			doc := s.number(i, p)
			if s.inScope != nil && s.inScope.get(doc) == 0 {
				return
			}
			count := float32(p.Count) / (1 - lengthBias + lengthBias*float32(p.Length)/usualLength)
			if p.InTitle {
				count += titleWeight
			}
			into.add(doc, count)
		}))
	}
}

// guess adds forms for a word that no document holds: it may be misspelt, cut short, or written as one with another.
func (s *scorer) guess(q *Query, c *concept) {
	weight := typoWeight
	if len(c.forms) > 1 {
		weight = relatedWeight // The vocabulary knows the word, so it is spelt right.
	}
	for _, x := range s.Indexes {
		for _, field := range []string{postings.Text, postings.Exact} {
			var found []string
			word := c.exact
			if field == postings.Text {
				word = c.forms[0].terms[0]
			}
			if edits := allowedEdits(c.exact); edits > 0 {
				near, err := x.Near(field, word, edits, maxGuesses)
				s.note(err)
				found = slices.DeleteFunc(near, func(term string) bool { return term[0] != c.exact[0] && len(c.exact) < 7 })
			}
			if len(c.exact) >= 4 || c.exact[0] >= utf8.RuneSelf {
				longer, err := x.Starting(field, c.exact, maxGuesses)
				s.note(err)
				found = append(found, longer...)
			}
			for _, term := range found {
				if stems := q.analyzer.Stems(term); field == postings.Exact && len(stems) == 1 && term[0] != '-' {
					c.addForm(&form{terms: stems, weight: weight})
				} else {
					c.addForm(&form{terms: []string{term}, identifier: field == postings.Exact, weight: weight})
				}
			}
		}
	}
}
