package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/testkit/golden"
)

// TestGoldenJSON pins the JSON of the guidance commands on each project in fixtures.
func TestGoldenJSON(t *testing.T) {
	for _, fixture := range []string{"shop", "classify", "conflicts/project", "discovery/shop"} {
		t.Run(fixture, func(t *testing.T) {
			t.Parallel()
			root := host.RealPath(t.TempDir())
			if err := os.CopyFS(root, os.DirFS(filepath.Join("../../fixtures", fixture))); err != nil {
				t.Fatal(err)
			}
			env := host.Env{Dir: root, Home: t.TempDir()}
			var out bytes.Buffer
			for _, command := range []string{
				"files", "files --tree", "files --agent all", "import --agent all",
				"conflicts", "conflicts --agent all", "lint", "lint --agent all",
			} {
				out.WriteString("$ lore " + command + " --json\n")
				var stderr bytes.Buffer
				a := &app{
					env: env, now: time.Now, stdout: term.NewWriter(&out, env),
					stderr: term.NewWriter(&stderr, env),
				}
				if code := run(t.Context(), strings.Fields(command+" --json"), a); code == exitFailed {
					t.Fatalf("lore %s: %s", command, &stderr)
				}
			}
			name := strings.ReplaceAll(fixture, "/", "-") + ".golden"
			golden.Check(t, filepath.Join("testdata", "golden", name),
				strings.ReplaceAll(out.String(), filepath.ToSlash(root), "ROOT"))
		})
	}
}
