// Package rank orders memories by how well they answer a query.
//
// A query is read as concepts, each a word or identifier together with the other ways to say it. Ranking has two
// steps: BM25F over the index finds the candidates, and a reading of their text then favours the one in which a
// single passage holds the concepts. Bleve's own query scoring is not used, because it adds up a word and its
// synonyms where the best one should count, and takes term frequencies from projects that are not being searched.
package rank

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lore/lore/index/internal/terms"
)

const (
	maxTokens     = 64 // The rest of a longer query is left out.
	maxExpression = 4  // Stems in the longest entry of the vocabulary.

	lightWeight   = 0.35
	partWeight    = 0.6 // Of each word of an identifier, beside the identifier itself.
	synonymWeight = 0.75
	relatedWeight = 0.45
	typoWeight    = 0.85
)

// A Query is a parsed search. Any text is a valid one.
type Query struct {
	rarest   float64 // The rarity of a term that one document has.
	concepts []*concept
	phrases  [][]string // The stems of each quoted part, which a hit must hold in order.
	tokens   []terms.Token
	analyzer terms.Analyzer
}

type concept struct {
	exact  string
	weight float64
	forms  []*form // As typed first.
}

// A form is one way to say a concept.
type form struct {
	terms      []string // Stems that must all occur, or one identifier.
	identifier bool
	weight     float64 // Relative to the form that was typed.
	rarity     float64 // The inverse document frequency, once the index has been asked; 0 if no document has it.
}

// Parse reads a query.
func Parse(text string) *Query {
	q := &Query{}
	for token := range q.analyzer.Tokens(text) {
		if q.tokens = append(q.tokens, token); len(q.tokens) == maxTokens {
			break
		}
	}
	parts := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(text), `"`)
	for i := 1; i+1 < len(parts) && len(q.phrases) < maxTokens; i += 2 {
		if stems := q.analyzer.Stems(parts[i]); len(stems) > 0 {
			q.phrases = append(q.phrases, stems)
		}
	}
	if q.addConcepts(loadVocabulary().Filler); len(q.concepts) == 0 {
		q.addConcepts("")
	}
	return q
}

func (q *Query) addConcepts(filler words) {
	identifierEnd := 0
	for i, token := range q.tokens {
		if token.Stem == "" {
			identifierEnd = token.End
			q.add(&concept{
				exact: token.Exact, weight: 1,
				forms: []*form{{terms: []string{token.Exact}, identifier: true, weight: 1}},
			})
			continue
		}
		c := &concept{exact: token.Exact, weight: 1, forms: []*form{{terms: []string{token.Stem}, weight: 1}}}
		switch {
		case filler.has(token.Exact):
			continue
		case token.End <= identifierEnd || token.Part:
			c.weight = partWeight
		case loadVocabulary().Light.has(token.Exact):
			c.weight = lightWeight
		}
		for _, expression := range q.expressionsAt(i) {
			c.addForms(loadVocabulary().Synonyms.of(&q.analyzer, expression), synonymWeight)
			c.addForms(loadVocabulary().Related.of(&q.analyzer, expression), relatedWeight)
		}
		q.add(c)
	}
}

func (q *Query) add(c *concept) {
	if !slices.ContainsFunc(q.concepts,
		func(other *concept) bool { return slices.Equal(other.forms[0].terms, c.forms[0].terms) }) {
		q.concepts = append(q.concepts, c)
	}
}

// expressionsAt returns the runs of stems that include token i.
func (q *Query) expressionsAt(i int) (runs [][]string) {
	for start := max(0, i-maxExpression+1); start <= i; start++ {
		var stems []string
		for end := start; end < min(len(q.tokens), start+maxExpression); end++ {
			if stem := q.tokens[end].Stem; stem != "" && q.tokens[end].Part == q.tokens[i].Part {
				if stems = append(stems, stem); end >= i {
					runs = append(runs, stems)
				}
			}
		}
	}
	return runs
}

func (c *concept) addForms(expressions [][]string, weight float64) {
	for _, stems := range expressions {
		c.addForm(&form{terms: stems, weight: weight})
	}
}

func (c *concept) addForm(f *form) {
	if i := slices.IndexFunc(c.forms, func(other *form) bool { return slices.Equal(other.terms, f.terms) }); i >= 0 {
		c.forms[i].weight = max(c.forms[i].weight, f.weight)
	} else {
		c.forms = append(c.forms, f)
	}
}

// allowedEdits is how far a word may be from one in the index to count as a typo.
func allowedEdits(word string) int {
	switch n := utf8.RuneCountInString(word); {
	case n < 4 || n > 40:
		return 0
	case n < 9:
		return 1
	}
	return 2
}
