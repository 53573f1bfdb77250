package conflicts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/internal/testkit/golden"
)

// TestEachCase pins the result of every written case, so that one regression cannot hide behind one gain.
func TestEachCase(t *testing.T) {
	for _, set := range []string{"labelled", "pairs", "varied", "fresh"} {
		t.Run(set, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			for _, c := range readCases(t, "../fixtures/conflicts/"+set+".jsonl") {
				var sources []conflicts.Source
				for name, text := range c.Files {
					sources = append(sources, source(t, name, text))
				}
				result := conflicts.Find(sources, conflicts.Options{})
				for _, found := range result.Conflicts {
					fmt.Fprintln(&out, c.Name, found.Severity, describe(found))
				}
				for _, found := range result.Overrides {
					fmt.Fprintln(&out, c.Name, "override", describe(found))
				}
			}
			golden.Check(t, "testdata/"+set+".golden", out.String())
		})
	}
}

func describe(c conflicts.Conflict) string {
	return fmt.Sprintf("%s %s:%d %s:%d %s", c.Kind, c.A.Path, c.A.Line, c.B.Path, c.B.Line, c.ID)
}
