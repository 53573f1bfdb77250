// Package shared finds, for tests, the evaluation data that may not be copied into this repository: real guidance
// files, sample archives and database dumps. It lies in a folder named "shared" beside the checkout.
package shared

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the absolute path of a file or folder in the data, and skips the test when it is absent.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	_, source, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(source), "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("the evaluation data ../shared/%s is absent", name)
	}
	return path
}
