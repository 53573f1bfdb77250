package glob_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/internal/base/host"
)

func TestFindIsBounded(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "[odd] {name}")
	deep := filepath.Join(dir, strings.Repeat("d/", 30))
	file := filepath.Join(deep, "a.md")
	if err := errors.Join(os.MkdirAll(deep, 0o755), os.WriteFile(file, nil, 0o644),
		os.Symlink(dir, filepath.Join(deep, "loop"))); err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]error{
		"**/*.md":                         nil,
		glob.Escape(deep) + "/*.md":       nil,
		strings.Repeat("**/*/", 12) + "x": glob.ErrBudget,
		strings.Repeat("{a,b}", 30):       glob.ErrPattern,
		strings.Repeat("{{a},{b}}", 30):   glob.ErrPattern,
		"[unclosed":                       glob.ErrPattern,
	} {
		budget := glob.Budget(5000)
		paths, err := budget.Find(t.Context(), host.Files{}, dir, pattern)
		if !errors.Is(err, want) || want == nil && !slices.Equal(paths, []string{file}) {
			t.Errorf("%s: got %q, %v", pattern, paths, err)
		}
	}
}
