// Package golden compares a test's result with a committed file.
package golden

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// Check fails the test unless the file at path holds got. With LORE_UPDATE_SCRIPTS set, it writes the file instead.
func Check(tb testing.TB, path, got string) {
	tb.Helper()
	if os.Getenv("LORE_UPDATE_SCRIPTS") != "" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	if diff := udiff.Unified(path, "now", string(want), got); diff != "" {
		tb.Errorf("the result has changed; if that is meant, run with LORE_UPDATE_SCRIPTS=1\n%s", diff)
	}
}
