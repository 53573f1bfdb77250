package postings

import (
	"github.com/blevesearch/bleve/v2/document"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/lore/lore/index/internal/terms"
)

// An analyzer makes Bleve documents whose fields are already counted. One pass over the text fills several fields, and
// no token is allocated.
type analyzer struct {
	terms.Analyzer
	counts []*bleve.TokenFreq // By frequency, which is all that scorch reads of one.
}

func (a *analyzer) document(doc Doc) *document.Document {
	exact, group := newField(Exact, 0), newField(Group, 1)
	stems := func(name, text string) *field {
		f := newField(name, min(len(text)/8, 256))
		for token := range a.Tokens(text) {
			if token.Stem != "" {
				a.count(f, token.Stem)
			}
			if token.Stem == "" || len(token.Exact) > len(token.Stem)+1 {
				a.count(exact, token.Exact)
			}
		}
		return f
	}
	a.count(group, doc.Group)
	return document.NewDocument(doc.ID).AddField(stems(Title, doc.Title)).AddField(stems(Text, doc.Text)).AddField(exact).AddField(group)
}

func (a *analyzer) count(f *field, term string) {
	n := 0
	if before := f.terms[term]; before != nil {
		n = before.Frequency()
	}
	if n == len(a.counts) {
		a.counts = append(a.counts, &bleve.TokenFreq{})
		a.counts[n].SetFrequency(n + 1)
	}
	f.terms[term] = a.counts[n]
	f.length++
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

func (f *field) Name() string                                     { return f.name }
func (f *field) AnalyzedLength() int                              { return f.length }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
func (*field) Options() bleve.FieldIndexingOptions                { return bleve.IndexField }
func (*field) EncodedFieldType() byte                             { return 't' }
func (*field) Analyze()                                           {}
func (*field) Value() []byte                                      { return nil }
func (*field) ArrayPositions() []uint64                           { return nil }
func (*field) NumPlainTextBytes() uint64                          { return 0 }
func (*field) Size() int                                          { return 0 }
