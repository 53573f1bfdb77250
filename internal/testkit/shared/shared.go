// Package shared finds, for tests, the evaluation data that may not be copied into this repository: real guidance
// files, sample archives and database dumps. It lies in a folder named "shared" beside the checkout.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// requireVariable is set by .ci/run when the folder is there.
const requireVariable = "LORE_REQUIRE_SHARED"

// Path returns the absolute path of a file or folder in the data, and skips the test when it is absent. With
// LORE_REQUIRE_SHARED set, a test that calls Path fails if it skips, for this reason or any other.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	if os.Getenv(requireVariable) != "" {
		tb.Cleanup(func() {
			if tb.Skipped() {
				tb.Errorf("%s is set, so a test of ../shared/%s may not skip", requireVariable, name)
			}
		})
	}
	path := filepath.Join(filepath.Dir(Checkout(tb)), "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("the evaluation data ../shared/%s is absent", name)
	}
	return path
}

// Checkout returns the root of the checkout whose tests are running.
func Checkout(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("the test does not run inside the checkout")
	return ""
}
