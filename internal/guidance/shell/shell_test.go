package shell_test

import (
	"fmt"
	"testing"

	"github.com/lore/lore/internal/guidance/shell"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"$ make test":                          `[["make" "test"]]`,
		"cd web && CI=1 pnpm test | tee out":   `[["cd" "web"] ["pnpm" "test"] ["tee" "out"]]`,
		`git commit -m "a; b" # then push`:     `[["git" "commit" "-m" "a; b"]]`,
		"go test <package name> -run <Test>":   `[["go" "test" "<package name>" "-run" "<Test>"]]`,
		"sort <in.txt >out.txt":                `[["sort"]]`,
		"make docs (takes a while) # optional": `[["make" "docs" "(takes" "a" "while)"]]`,
		"# only a comment":                     `[]`,
		"PORT=80":                              `[]`,
	} {
		if got := fmt.Sprintf("%q", shell.Parse(line)); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestUnwrap(t *testing.T) {
	for line, want := range map[string]string{
		"sudo npx tsc -b": "[tsc -b]", "uv run pytest": "[pytest]", "uv run": "[uv run]", "uv sync": "[uv sync]",
	} {
		if got := fmt.Sprint(shell.Parse(line)[0].Unwrap()); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestInstallsProject(t *testing.T) {
	for line, want := range map[string]bool{
		"npm ci": true, "uv sync --all-extras": true, "npm i -g": false, "npm install left-pad": false, "npm": false,
	} {
		if got := shell.Parse(line)[0].InstallsProject(); got != want {
			t.Errorf("%s: got %t", line, got)
		}
	}
}
