package postings

import (
	"context"

	bleve "github.com/blevesearch/bleve_index_api"
)

// A Posting says that a document holds a term.
type Posting struct {
	Doc     int // The document's number in this index. Numbers are small and ascend.
	Count   int // How often the term occurs in the field, a Text's title aside.
	Length  int // How many terms the field has, counted in the same way.
	InTitle bool
}

// Each visits the documents that have a term in a field, once it has told expect how many they are.
func (x *Index) Each(ctx context.Context, field, term string, expect func(int), visit func(Posting)) error {
	counted := field != Group
	reader, err := x.reader.TermFieldReader(ctx, []byte(term), field, counted, counted, false)
	if err != nil {
		return err
	}
	defer reader.Close()
	expect(int(reader.Count()))
	var buffer bleve.TermFieldDoc
	for {
		hit, err := reader.Next(buffer.Reset())
		if hit == nil || err != nil {
			return err
		}
		posting := Posting{Doc: int(hit.ID.Value()), Count: int(hit.Freq / once), InTitle: hit.Freq&inTitle != 0}
		if counted {
			posting.Length = int(1/(hit.Norm*hit.Norm) + 0.5) // Scorch stores 1/√length.
		}
		visit(posting)
	}
}

// Len returns the number of documents.
func (x *Index) Len() (int, error) {
	n, err := x.reader.DocCount()
	return int(n), err
}

// ID returns the id of the document with a number.
func (x *Index) ID(doc int) (string, error) {
	return x.reader.ExternalID(bleve.NewIndexInternalID(nil, uint64(doc)))
}

// IDs returns the ids of all documents.
func (x *Index) IDs() (map[string]bool, error) {
	ids := map[string]bool{}
	all, err := x.reader.DocIDReaderAll()
	if err != nil {
		return nil, err
	}
	defer all.Close()
	for {
		doc, err := all.Next()
		if doc == nil || err != nil {
			return ids, err
		}
		id, err := x.reader.ExternalID(doc)
		if err != nil {
			return nil, err
		}
		ids[id] = true
	}
}

// Near returns up to limit terms of a field that are at most edits away from term. A swap of two letters is one edit.
func (x *Index) Near(field, term string, edits, limit int) ([]string, error) {
	dict, err := x.reader.(bleve.IndexReaderFuzzy).FieldDictFuzzy(field, term, edits, "")
	return drain(dict, err, limit)
}

// Starting returns up to limit terms of a field that start with prefix.
func (x *Index) Starting(field, prefix string, limit int) ([]string, error) {
	dict, err := x.reader.FieldDictPrefix(field, []byte(prefix))
	return drain(dict, err, limit)
}

func drain(dict bleve.FieldDict, err error, limit int) ([]string, error) {
	if err != nil {
		return nil, err
	}
	defer dict.Close()
	var found []string
	for len(found) < limit {
		entry, err := dict.Next()
		if entry == nil || err != nil {
			return found, err
		}
		found = append(found, entry.Term)
	}
	return found, nil
}
