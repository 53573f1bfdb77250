//go:build unix

package postings

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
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

// Scorch merges nothing unasked, and the plan that Index.merge gives it leaves one segment of a few small ones.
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

// When a merge fails, as on a full disk, ForceMerge does not return. Index.merge sees it in scorch's counters.
func TestScorchCountsAMergeThatFails(t *testing.T) {
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	// There is room for the segment of each batch, but not for all in one.
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 500_000, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // Only so that a failing test ends.
	defer cancel()
	err := Publish(ctx, t.TempDir(), "stamp", true, add(1, 6*batchDocs))
	if err == nil || !strings.Contains(err.Error(), "cannot be merged") {
		t.Errorf("got %v", err)
	}
}
