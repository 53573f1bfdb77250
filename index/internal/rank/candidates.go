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
	lengthBias  = 0.4
	usualLength = 60
	titleWeight = 1.5
	rarityPower = 0.7 // Below 1, since in one project's few memories a word is often rare by chance.

	maxGuesses     = 12   // Terms tried in place of one that no document has.
	commonWordDocs = 1000 // A word in this many documents gets no further candidates from its synonyms.
)

// A Scope is the documents to search: those of some groups, or of all, in some indexes.
type Scope struct {
	Indexes []*postings.Index
	Groups  []string // Nil for all.
}

type scorer struct {
	Scope
	ctx     context.Context
	err     error
	size    int   // Of the scope.
	inScope tally // Unless Groups is nil. Its values are too high to change an intersection.
}

// Candidates are the documents that match a query.
type Candidates struct {
	indexes []*postings.Index
	scores  tally
}

// Candidates scores the documents in scope. It also tells the query how rare its terms are, so it must come before
// [Query.Read].
func (q *Query) Candidates(ctx context.Context, scope Scope) (*Candidates, error) {
	s := &scorer{Scope: scope, ctx: ctx}
	s.measure()
	q.rarest = s.rarity(1)
	found := &Candidates{indexes: scope.Indexes}
	for _, c := range q.concepts {
		found.scores = union(found.scores, s.score(q, c), sum)
	}
	return found, cmp.Or(s.err, ctx.Err())
}

// Take removes up to n of the best candidates, and returns their scores by id.
func (c *Candidates) Take(n int) (map[string]float64, error) {
	taken := map[string]float64{}
	for _, e := range c.scores.top(n) {
		index, doc := e.doc.split()
		id, err := c.indexes[index].ID(doc)
		if err != nil {
			return nil, err
		}
		taken[id], e.value = float64(e.value), 0
	}
	return taken, nil
}

func (s *scorer) measure() {
	if s.Groups == nil {
		for _, x := range s.Indexes {
			n, err := x.Len()
			s.note(err)
			s.size += n
		}
		return
	}
	for _, group := range s.Groups {
		s.inScope = union(s.inScope,
			s.read(postings.Group, group, func(postings.Posting) float32 { return math.MaxFloat32 }), higher)
	}
	s.size = len(s.inScope)
}

// read returns a value for each document, in scope or not, that has a term in a field.
func (s *scorer) read(field, term string, value func(postings.Posting) float32) (t tally) {
	for i, x := range s.Indexes {
		s.note(x.Each(s.ctx, field, term, func(count int) { t = slices.Grow(t, count) }, func(p postings.Posting) {
			t = append(t, entry{number(i, p.Doc), value(p)})
		}))
	}
	return t
}

func (s *scorer) note(err error) { s.err = cmp.Or(s.err, err) }

// score returns each document's score for the best form of c that it holds.
func (s *scorer) score(q *Query, c *concept) tally {
	typed := c.forms[0]
	best := s.scoreForm(c, typed, math.Inf(1))
	// A synonym never counts as rarer than the word that was typed.
	ceiling, enough := cmp.Or(typed.rarity, math.Inf(1)), len(best) >= commonWordDocs
	if typed.rarity == 0 {
		s.guess(q, c)
	}
	for _, f := range c.forms[1:] {
		if enough {
			f.rarity = ceiling
		} else {
			best = union(best, s.scoreForm(c, f, ceiling), higher)
		}
	}
	return best
}

func (s *scorer) scoreForm(c *concept, f *form, ceiling float64) tally {
	field := postings.Text
	if f.identifier {
		field = postings.Exact
	}
	counts := s.read(field, f.terms[0], weightedCount)
	if s.Groups != nil {
		counts = counts.intersect(s.inScope)
	}
	for _, term := range f.terms[1:] {
		if len(counts) > 0 {
			counts = counts.intersect(s.read(field, term, weightedCount))
		}
	}
	if n := float64(len(counts)); n > 0 {
		f.rarity = min(ceiling, s.rarity(n))
	}
	scale := float32(c.weight * f.weight * f.rarity * (saturation + 1))
	for i, e := range counts {
		counts[i].value = scale * e.value / (e.value + saturation)
	}
	return counts
}

// rarity weighs a term that some number of documents hold.
func (s *scorer) rarity(holders float64) float64 {
	return math.Pow(math.Log(1+(max(float64(s.size), holders)-holders+0.5)/(holders+0.5)), rarityPower)
}

// weightedCount is how often a document holds a term, weighted by its length and its title.
func weightedCount(p postings.Posting) float32 {
	count := float32(p.Count) / (1 - lengthBias + lengthBias*float32(p.Length)/usualLength)
	if p.InTitle {
		count += titleWeight
	}
	return count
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
				found = slices.DeleteFunc(near, func(term string) bool {
					return term[0] != c.exact[0] && len(c.exact) < 7
				})
			}
			if len(c.exact) >= 4 || c.exact[0] >= utf8.RuneSelf {
				longer, err := x.Starting(field, c.exact, maxGuesses)
				s.note(err)
				found = append(found, longer...)
			}
			for _, term := range found {
				stems := q.analyzer.Stems(term)
				if field == postings.Exact && len(stems) == 1 && term[0] != '-' {
					c.addForm(&form{terms: stems, weight: weight})
				} else {
					c.addForm(&form{terms: []string{term}, identifier: field == postings.Exact, weight: weight})
				}
			}
		}
	}
}
