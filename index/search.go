package index

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/lore/lore/index/internal/postings"
	"github.com/lore/lore/index/internal/rank"
)

// shortlist is how many candidates beyond the limit have their text read before the final order is set. Each counts by
// its standing, so that many weak pages do not crowd a guide out of the list.
const shortlist = 20

// A Query says what to search for, and where.
type Query struct {
	// Text is any text: words, a question, identifiers. A part in double quotes must occur as a phrase.
	Text string
	// Roots names the projects to search. Nil means all.
	Roots []string
	// Unstored are projects to search as if they were stored.
	Unstored []Project
	// Keep, if set, decides which hits count.
	Keep func(*Hit) bool
	// Prefer, if set, orders hits with the same score, as in [slices.SortFunc].
	Prefer func(a, b *Hit) int
	// Limit is the most hits to return, or 0 for all. Memories with the same content and path count as one.
	Limit int
	// Repair lets the search bring a stale or damaged index up to date on disk, if no writer is at work.
	Repair bool
}

// A Hit is a memory that matches a query.
type Hit struct {
	Memory
	Project string  `json:"project"` // Its root, or "" for the user's own.
	Score   float64 `json:"score"`   // Comparable within one search only.
	// Coverage is the share of the query that the memory holds, from 0 to 1. A rare word counts for more.
	Coverage float64  `json:"coverage"`
	Excerpt  string   `json:"excerpt"` // The passage that matches best, on one line.
	Matches  [][2]int `json:"-"`       // The byte ranges of the excerpt that match, in order.
}

var errIndexBehind = errors.New("the search index is behind the store")

// Search returns the best hits first.
func (s *Store) Search(ctx context.Context, q Query) (hits []Hit, err error) {
	q.Limit = cmp.Or(q.Limit, math.MaxInt)
	attempt := func(use indexUse) error {
		work := search{Query: q, ctx: ctx, store: s, use: use}
		if s.db == nil {
			hits, err = work.run()
			return err
		}
		return s.view(ctx, func(tx *sql.Tx) error {
			work.tx = tx
			return postings.Guard(func() (err error) {
				hits, err = work.run()
				return err
			})
		})
	}
	err = attempt(ifCurrent)
	if err == nil || ctx.Err() != nil || s.db == nil {
		return hits, err
	}
	if q.Repair {
		s.tryCatchUp(ctx, !errors.Is(err, errIndexBehind))
	}
	if err = attempt(asFarAsItGoes); err != nil && ctx.Err() == nil {
		err = attempt(notAtAll)
	}
	return hits, err
}

// indexUse says how far a search relies on the index on disk. What that does not supply is indexed in memory.
type indexUse int

const (
	ifCurrent indexUse = iota
	asFarAsItGoes
	notAtAll
)

// A search is one attempt at a query, on one state of the store.
type search struct {
	Query
	ctx      context.Context
	store    *Store
	tx       *sql.Tx // Nil when nothing is stored.
	use      indexUse
	scope    rank.Scope
	unstored map[string]row
}

func (w *search) run() ([]Hit, error) {
	defer func() {
		for _, x := range w.scope.Indexes {
			_ = x.Close() // Nothing was written.
		}
	}()
	if err := w.openIndexes(); err != nil {
		return nil, err
	}
	if w.Roots != nil {
		w.scope.Groups = make([]string, len(w.Roots))
		for i, root := range w.Roots {
			w.scope.Groups[i] = digest(root)
		}
	}
	hits, err := w.shortlist(rank.Parse(w.Text))
	slices.SortFunc(hits, w.compare)
	return hits[:max(0, min(len(hits), w.Limit))], err
}

func (w *search) openIndexes() error {
	var sources []iter.Seq2[row, error]
	if w.tx != nil {
		missing, err := w.openStored()
		if err != nil {
			return err
		}
		if missing != nil {
			sources = append(sources, missing)
		}
	}
	if len(w.Unstored) > 0 {
		sources = append(sources, w.unstoredRows)
	}
	if len(sources) == 0 {
		return nil
	}
	x, err := postings.InMemory(w.ctx, docs(sources...))
	if err == nil {
		w.scope.Indexes = append(w.scope.Indexes, x)
	}
	return err
}

// openStored opens the index on disk, and returns the rows that it lacks, if it may lack any.
func (w *search) openStored() (iter.Seq2[row, error], error) {
	stamp, err := readStamp(w.ctx, w.tx)
	if err != nil {
		return nil, err
	}
	var held map[string]bool
	if w.use != notAtAll {
		x, indexed, err := postings.Open(w.store.indexDir())
		if err == nil {
			w.scope.Indexes = append(w.scope.Indexes, x)
		}
		if err == nil && indexed == stamp {
			return nil, nil
		}
		if w.use == ifCurrent || err != nil {
			return nil, cmp.Or(err, errIndexBehind)
		}
		if held, err = x.IDs(); err != nil {
			return nil, err
		}
	}
	return w.store.missingRows(w.ctx, w.tx, held, w.Roots)
}

func (w *search) unstoredRows(yield func(row, error) bool) {
	w.unstored = map[string]row{}
	for _, p := range w.Unstored {
		for _, m := range p.Memories {
			m.Kind = cmp.Or(m.Kind, guideKind)
			r := row{Memory: m, root: p.Root, docID: "u" + strconv.Itoa(len(w.unstored))}
			if w.unstored[r.docID] = r; !yield(r, nil) {
				return
			}
		}
	}
}

// shortlist reads candidates, best first, until enough of them count.
func (w *search) shortlist(q *rank.Query) (hits []Hit, err error) {
	candidates, err := q.Candidates(w.ctx, w.scope)
	if err != nil {
		return nil, err
	}
	places := map[[2]string]int{}
	listed := 0.0
	for batch := shortlist + min(w.Limit, 1000); int(listed)-shortlist < w.Limit; batch *= 2 {
		scores, err := candidates.Take(batch)
		if len(scores) == 0 || err != nil {
			return hits, err
		}
		rows, err := w.load(slices.Collect(maps.Keys(scores)))
		if err != nil {
			return nil, err
		}
		for _, r := range rows {
			hit := Hit{Memory: r.Memory, Project: r.root}
			score, current := scores[r.docID]
			if !current || w.Keep != nil && !w.Keep(&hit) {
				continue
			}
			reading, ok := q.Read(r.searchTitle(), r.heading(), r.Content)
			if !ok {
				continue
			}
			hit.Score = math.Round((score+reading.Bonus)*reading.Aim*r.standing()*1000) / 1000
			hit.Coverage = math.Round(reading.Coverage*100) / 100
			hit.Excerpt = reading.Excerpt
			hit.Matches = reading.Matches
			if at, seen := places[[2]string{r.Path, r.Content}]; !seen {
				places[[2]string{r.Path, r.Content}], hits = len(hits), append(hits, hit)
				listed += r.standing()
			} else if w.compare(hit, hits[at]) < 0 {
				hits[at] = hit
			}
		}
	}
	return hits, nil
}

func (w *search) load(ids []string) (rows []row, err error) {
	if w.tx != nil {
		rows, err = collect(w.store.rowsByID(w.ctx, w.tx, ids))
		intact := rows[:0]
		for _, r := range rows {
			if w.store.intact(&r) {
				intact = append(intact, r)
			}
		}
		rows = intact
	}
	for _, id := range ids {
		if r, ok := w.unstored[id]; ok {
			rows = append(rows, r)
		}
	}
	return rows, err
}

func (w *search) compare(a, b Hit) int {
	order := cmp.Compare(b.Score, a.Score)
	if order == 0 && w.Prefer != nil {
		order = w.Prefer(&a, &b)
	}
	return cmp.Or(order, cmp.Compare(a.Project, b.Project),
		cmp.Compare(a.Path, b.Path), cmp.Compare(a.StartLine, b.StartLine))
}
