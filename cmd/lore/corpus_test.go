package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lore/lore/internal/testkit/shared"
)

func TestRealRepositoriesImportAndSearch(t *testing.T) {
	t.Parallel()
	corpus := shared.Path(t, "corpus/repos")
	w := newWorkplace(t)
	w.check(os.CopyFS(w.Dir, os.DirFS(corpus)))

	memories := w.memories("import", "--apply")
	for i, m := range memories[1:] {
		if before := memories[i]; before.Path == m.Path && before.End >= m.Start {
			t.Errorf("%s: lines %d-%d overlap %d-%d", filepath.FromSlash(m.Path), before.Start, before.End, m.Start,
				m.End)
		}
	}
	for _, m := range w.memories("import", "--apply") {
		if m.Action != "unchanged" {
			t.Errorf("%s:%d: a rerun would %s it", m.Path, m.Start, m.Action)
		}
	}
	if hits := w.memories("search", "how do I run one test"); len(hits) != 10 {
		t.Errorf("%d hits", len(hits))
	}
}
