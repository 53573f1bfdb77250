//go:build unix

package postings

import (
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// add is a change that adds documents numbered from first up to last.
func add(first, last int) Change {
	return func(map[string]bool) (iter.Seq2[Doc, error], []string, error) {
		return func(yield func(Doc, error) bool) {
			for i := first; i <= last; i++ {
				if !yield(Doc{ID: fmt.Sprint(i), Group: "g", Title: fmt.Sprint("title", i)}, nil) {
					return
				}
			}
		}, nil, nil
	}
}

func TestSegmentsAreMergedAndKeepTheirPostings(t *testing.T) {
	dir := t.TempDir()
	for i := range 5 {
		if err := Publish(t.Context(), dir, "stamp", false, add(i, i)); err != nil {
			t.Fatal(err)
		}
	}
	x, _, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer x.Close()
	var got []Posting
	if err := x.Each(t.Context(), Text, "title3", func(int) {}, func(p Posting) { got = append(got, p) }); err != nil {
		t.Fatal(err)
	}
	if len(got) != 1 || !got[0].InTitle || got[0].Count != 0 {
		t.Errorf("got %+v", got)
	}
	m, _ := readManifest(dir)
	if segments, _ := filepath.Glob(filepath.Join(dir, m.Folder, "*.zap")); len(segments) != 1 {
		t.Errorf("got %v", segments)
	}
}

func TestAMergeThatFillsTheDiskEnds(t *testing.T) {
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	// There is room for the segment of each batch, but not for all in one.
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 500_000, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }()
	if err := Publish(t.Context(), t.TempDir(), "stamp", true, add(1, 6*batchDocs)); err == nil || !strings.Contains(err.Error(), "merg") {
		t.Errorf("got %v", err)
	}
}
