package discover_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// BenchmarkScan walks 20,000 files with 180 guides, beside ripgrep looking for the same guides.
func BenchmarkScan(b *testing.B) {
	files := map[string]string{".gitignore": "dist/\n*.log\n"}
	for i := range 20_000 {
		pkg := fmt.Sprintf("group%d/pkg%d", i%180/20, i%180)
		files[pkg+"/AGENTS.md"] = strings.Repeat("- Keep it short.\n", 300)
		files[fmt.Sprintf("%s/%s/d%d/f%d.ts", pkg, []string{"src", "lib", "test", "docs", "dist"}[i/180%5], i/900%2,
			i)] = ""
	}
	s := repo(files, nil)
	root := s.build(b)
	b.Run("lore", func(b *testing.B) {
		for b.Loop() {
			scan(b, s.open(b, root, ""))
		}
	})
	b.Run("rg", func(b *testing.B) {
		if _, err := exec.LookPath("rg"); err != nil {
			b.Skip("ripgrep is not installed")
		}
		for b.Loop() {
			check(b, exec.Command("rg", "--files", "-g", "AGENTS.md", root).Run())
		}
	})
}
