package conflicts_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/testkit/shared"
)

// measure runs Find on files beside its baseline, the parsing of the same text.
func measure(b *testing.B, files map[string]string) {
	var sources []conflicts.Source
	var size int64
	for name, text := range files {
		sources, size = append(sources, source(b, name, text)), size+int64(len(text))
	}
	b.Run("find", func(b *testing.B) {
		b.SetBytes(size)
		b.ReportAllocs()
		for b.Loop() {
			conflicts.Find(sources, conflicts.Options{})
		}
	})
	b.Run("parse", func(b *testing.B) {
		b.SetBytes(size)
		for b.Loop() {
			for _, text := range files {
				_, _ = document.Parse([]byte(text))
			}
		}
	})
}

func BenchmarkRealGuides(b *testing.B) {
	guides := guidesIn(b, shared.Path(b, "corpus/repos"))
	files := map[string]string{}
	for i, name := range slices.Sorted(maps.Keys(guides)) {
		for n := range 5 {
			files[fmt.Sprintf("%d/%s", n, name)] = guides[name]
		}
		if i == 0 {
			files["AGENTS.md"] = guides[name]
		}
	}
	measure(b, files)
}

func BenchmarkRepeatsInOneFile(b *testing.B) {
	for _, lines := range []int{7_000, 70_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) { measure(b, map[string]string{"AGENTS.md": repeated(lines)}) })
	}
}

func BenchmarkSiblings(b *testing.B) {
	for _, folders := range []int{180, 1800} {
		files := map[string]string{}
		for i := range folders {
			files[fmt.Sprintf("%d/AGENTS.md", i)] = repeated(14)
		}
		b.Run(fmt.Sprint(folders), func(b *testing.B) { measure(b, files) })
	}
}
