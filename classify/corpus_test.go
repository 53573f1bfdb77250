package classify

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/testkit/shared"
)

func corpus(tb testing.TB) (docs map[string]*document.Document, bytes int64) {
	docs = map[string]*document.Document{}
	err := filepath.WalkDir(shared.Path(tb, "corpus/repos"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		if err == nil {
			bytes += int64(len(text))
			docs[path], err = document.Parse(text)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return docs, bytes
}

func TestRealFilesAreCutWell(t *testing.T) {
	docs, _ := corpus(t)
	for path, doc := range docs {
		memories := Memories(doc)
		if err := checkShape(doc, memories); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		for _, m := range memories {
			if m.End-m.Start >= longestMemory {
				t.Errorf("%s: a memory of lines %d-%d", path, m.Start, m.End)
			}
		}
	}
}

func BenchmarkRealFiles(b *testing.B) {
	docs, bytes := corpus(b)
	b.SetBytes(bytes)
	for b.Loop() {
		for _, doc := range docs {
			Memories(doc)
		}
	}
}
