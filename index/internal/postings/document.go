package postings

import (
	"github.com/blevesearch/bleve/v2/document"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/lore/lore/index/internal/terms"
)

// The frequency that scorch is given holds two facts: twice the term's count, plus one if it is a stem of the title.
// A field of its own for titles would cost a fifth more to build, and a search twice the lookups.
const (
	inTitle = 1
	once    = 2
)

// An analyzer makes Bleve documents whose fields are already counted. One pass over the text fills several fields, and
// no token is allocated.
type analyzer struct {
	terms.Analyzer
	frequencies []*bleve.TokenFreq // Shared by frequency, the only field that scorch reads.
}

func (a *analyzer) document(doc Doc) *document.Document {
	text, exact, group := newField(Text, min(len(doc.Text)/8, 256)), newField(Exact, 0), newField(Group, 1)
	countExact := func(token terms.Token) {
		if token.Stem == "" || len(token.Exact) > len(token.Stem)+1 {
			a.count(exact, token.Exact)
		}
	}
	for token := range a.Tokens(doc.Title) {
		if countExact(token); token.Stem != "" {
			text.terms[token.Stem] = a.frequency(inTitle)
		}
	}
	for token := range a.Tokens(doc.Text) {
		if countExact(token); token.Stem != "" {
			a.count(text, token.Stem)
		}
	}
	a.count(group, doc.Group)
	return document.NewDocument(doc.ID).AddField(text).AddField(exact).AddField(group)
}

func (a *analyzer) count(f *field, term string) {
	n := once
	if before := f.terms[term]; before != nil {
		n += before.Frequency()
	}
	f.terms[term] = a.frequency(n)
	f.length++
}

func (a *analyzer) frequency(n int) *bleve.TokenFreq {
	for next := len(a.frequencies); next <= n; next++ {
		a.frequencies = append(a.frequencies, &bleve.TokenFreq{})
		a.frequencies[next].SetFrequency(next)
	}
	return a.frequencies[n]
}

// A field is a Bleve field that is indexed, and neither stored nor given positions.
type field struct {
	name   string
	terms  bleve.TokenFrequencies
	length int
}

func newField(name string, room int) *field {
	return &field{name: name, terms: make(bleve.TokenFrequencies, room)}
}

// AnalyzedLength is never 0, since a merge would then drop a term that is only in one document's title.
func (f *field) AnalyzedLength() int { return max(1, f.length) }

func (f *field) Name() string                                     { return f.name }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
func (*field) Options() bleve.FieldIndexingOptions                { return bleve.IndexField }
func (*field) EncodedFieldType() byte                             { return 't' }
func (*field) Analyze()                                           {}
func (*field) Value() []byte                                      { return nil }
func (*field) ArrayPositions() []uint64                           { return nil }
func (*field) NumPlainTextBytes() uint64                          { return 0 }
func (*field) Size() int                                          { return 0 }
