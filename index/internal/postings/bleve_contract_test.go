package postings

// This package relies on things that Bleve's scorch engine does but does not promise. Each has a test here or in
// bleve_contract_unix_test.go, so that an update of Bleve that changes one fails by name.

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func docsOf(docs ...Doc) iter.Seq2[Doc, error] {
	return func(yield func(Doc, error) bool) {
		for _, doc := range docs {
			if !yield(doc, nil) {
				return
			}
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// publish adds docs to the index in dir, as a new generation.
func publish(t *testing.T, dir string, docs ...Doc) {
	t.Helper()
	change := func(map[string]bool) (iter.Seq2[Doc, error], []string, error) { return docsOf(docs...), nil, nil }
	check(t, Publish(t.Context(), dir, "stamp", false, change))
}

// postingsOf returns the postings of a term by document id, without the documents' numbers.
func postingsOf(t *testing.T, x *Index, term string) map[string]Posting {
	t.Helper()
	found := map[string]Posting{}
	check(t, x.Each(t.Context(), Text, term, func(int) {}, func(p Posting) {
		id, err := x.ID(p.Doc)
		check(t, err)
		p.Doc = 0
		found[id] = p
	}))
	return found
}

// inEachForm runs a test on docs in memory, in one segment on disk, and in a segment that was merged from several.
// Scorch encodes postings in a different way in each.
func inEachForm(t *testing.T, docs []Doc, test func(*testing.T, *Index)) {
	t.Helper()
	run := func(name string, x *Index, err error) {
		check(t, err)
		t.Run(name, func(t *testing.T) { test(t, x) })
		check(t, x.Close())
	}
	x, err := InMemory(t.Context(), docsOf(docs...))
	run("in memory", x, err)

	dir := t.TempDir()
	publish(t, dir, docs...)
	x, _, err = Open(dir)
	run("on disk", x, err)

	x, err = open(t.TempDir(), false)
	check(t, err)
	for _, doc := range docs {
		check(t, x.update(t.Context(), docsOf(doc), nil))
	}
	check(t, x.merge(t.Context()))
	if segments := len(x.files()) - 1; segments >= len(docs) {
		t.Fatalf("%d segments were not merged", segments)
	}
	run("merged", x, nil)
}

// The analyzer packs a count and a flag into a frequency, and shares one TokenFreq between terms and documents.
func TestScorchReturnsTheFrequencyThatItWasGiven(t *testing.T) {
	docs := []Doc{
		{ID: "title", Title: "fox"},
		{ID: "text", Text: "fox owl"},
		{ID: "both", Title: "fox", Text: "fox fox owl"},
		{ID: "often", Text: strings.Repeat("fox ", 300)},
		{ID: "alone", Title: "elk"}, // A merge has a short form for a term in one document with a frequency of 1.
	}
	inEachForm(t, docs, func(t *testing.T, x *Index) {
		want := map[string]Posting{
			"title": {Length: 1, InTitle: true},
			"text":  {Count: 1, Length: 2},
			"both":  {Count: 2, Length: 3, InTitle: true},
			"often": {Count: 300, Length: 300},
		}
		if got := postingsOf(t, x, "fox"); !maps.Equal(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
		if got := postingsOf(t, x, "elk")["alone"]; got != (Posting{Length: 1, InTitle: true}) {
			t.Errorf("got %+v", got)
		}
	})
}

// Each works a field's length out from its norm.
func TestScorchGivesANormOfOneOverTheRootOfTheLength(t *testing.T) {
	lengths := []int{1, 2, 3, 255, 257, 4099, 65_537}
	var docs []Doc
	for _, length := range lengths {
		docs = append(docs, Doc{ID: fmt.Sprint(length), Text: "fox" + strings.Repeat(" owl", length-1)})
	}
	inEachForm(t, docs, func(t *testing.T, x *Index) {
		found := postingsOf(t, x, "fox")
		for _, length := range lengths {
			if got := found[fmt.Sprint(length)].Length; got != length {
				t.Errorf("a length of %d was read as %d", length, got)
			}
		}
	})
}

// fill deletes every file that Index.files does not name.
func TestScorchNeedsOnlyItsRootAndItsLiveSegments(t *testing.T) {
	dir, copied := t.TempDir(), t.TempDir()
	x, err := open(dir, false)
	check(t, err)
	ids := []string{"a", "b", "c", "d", "e"}
	for _, id := range ids {
		check(t, x.update(t.Context(), docsOf(Doc{ID: id, Text: "fox"}), nil))
	}
	check(t, x.merge(t.Context()))
	needed := x.files()
	check(t, x.Close())
	for _, name := range needed {
		check(t, os.Link(filepath.Join(dir, name), filepath.Join(copied, name)))
	}

	x, err = open(copied, true)
	check(t, err)
	defer x.Close()
	got := slices.Sorted(maps.Keys(postingsOf(t, x, "fox")))
	if !slices.Equal(got, ids) || len(needed) > len(ids) {
		t.Errorf("the files %q hold %q", needed, got)
	}
}

// readManifest takes a file whose time is not sealTime for damaged, and inherit shares segments between generations.
func TestScorchChangesNoFileOfAFinishedGeneration(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, Doc{ID: "a", Text: "fox"}, Doc{ID: "b", Text: "fox"})
	first, err := readManifest(dir)
	check(t, err)
	unchangedAfter := func(step string) {
		t.Helper()
		if err := first.checkFiles(dir); err != nil {
			t.Errorf("after %s: %v", step, err)
		}
	}

	x, _, err := Open(dir)
	check(t, err)
	postingsOf(t, x, "fox")
	check(t, x.Close())
	unchangedAfter("a search")

	// This is Publish without the sealing, which would hide a write to a shared segment.
	next := t.TempDir()
	check(t, inherit(dir, first, next))
	_, err = fill(t.Context(), next, func(map[string]bool) (iter.Seq2[Doc, error], []string, error) {
		return docsOf(Doc{ID: "c", Text: "owl"}), []string{"a"}, nil
	})
	check(t, err)
	unchangedAfter("the next generation removed one of its documents")
}

// Open counts the documents, since scorch does not report a segment that it cannot load.
func TestScorchOpensWithoutADamagedSegment(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, Doc{ID: "a", Text: "fox"})
	m, err := readManifest(dir)
	check(t, err)
	for name, size := range m.Sizes {
		if strings.HasSuffix(name, ".zap") {
			path := filepath.Join(dir, m.Folder, name)
			check(t, os.WriteFile(path, make([]byte, size), 0o600))
			check(t, os.Chtimes(path, sealTime(), sealTime()))
		}
	}
	if _, _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "lost documents") {
		t.Errorf("got %v", err)
	}
}
