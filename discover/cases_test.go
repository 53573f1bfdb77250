package discover_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/discover"
)

// A scenario is a tree of files with a place to start in. Paths are relative to its root, which $ROOT stands for.
type scenario struct {
	Name                       string
	Git, Dirs                  []string
	Worktrees, Files, Symlinks map[string]string
	Env                        map[string]string
	Home, Location, Target     string
	V1, V2                     []string // What each OpenCode sent to its model; nil where that is not fixed.
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func git(tb testing.TB, dir string, args ...string) {
	tb.Helper()
	cmd := exec.Command(
		"git",
		append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// build makes the scenario in a new folder, and returns that folder's real path.
func (s scenario) build(tb testing.TB) string {
	tb.Helper()
	root, err := filepath.EvalSymlinks(tb.TempDir())
	check(tb, err)
	mkdir := func(dir string) string {
		check(tb, os.MkdirAll(filepath.Join(root, dir), 0o755))
		return filepath.Join(root, dir)
	}
	for _, dir := range s.Git {
		git(tb, mkdir(dir), "init", "-q", "--template=")
	}
	for path, repo := range s.Worktrees {
		git(tb, mkdir(repo), "commit", "-q", "--allow-empty", "-m", "start")
		git(tb, mkdir(repo), "worktree", "add", "-q", "--detach", filepath.Join(root, path))
	}
	for _, dir := range s.Dirs {
		mkdir(dir)
	}
	for path, text := range s.Files {
		mkdir(filepath.Dir(path))
		check(tb, os.WriteFile(filepath.Join(root, path), []byte(strings.ReplaceAll(text, "$ROOT", root)), 0o644))
	}
	for path, target := range s.Symlinks {
		mkdir(filepath.Dir(path))
		check(tb, os.Symlink(strings.ReplaceAll(target, "$ROOT", root), filepath.Join(root, path)))
	}
	mkdir(s.Home)
	mkdir(s.Location)
	return root
}

func (s scenario) vars(root string) (vars []string) {
	for name, value := range s.Env {
		vars = append(vars, name+"="+strings.ReplaceAll(value, "$ROOT", root))
	}
	return vars
}

func (s scenario) target(root string) string {
	if s.Target == "" {
		return ""
	}
	return filepath.Join(root, s.Target)
}

func (s scenario) open(tb testing.TB, root, agent string, allow ...string) *discover.Project {
	tb.Helper()
	project, err := discover.Open(filepath.Join(root, s.Location), discover.Options{
		Agent: agent, Home: filepath.Join(root, s.Home), Env: s.vars(root), AllowOutside: allow,
	})
	check(tb, err)
	return project
}

// chain returns the paths that lore says an agent loads, relative to root.
func (s scenario) chain(tb testing.TB, root, agent string) (paths []string) {
	tb.Helper()
	chain, err := s.open(tb, root, agent).Chain(tb.Context(), s.target(root))
	check(tb, err)
	for _, entry := range chain.Files {
		paths = append(paths, strings.TrimPrefix(entry.Path, root+"/"))
	}
	return paths
}

func TestChainsMatchWhatOpenCodeWasSeenToLoad(t *testing.T) {
	data, err := os.ReadFile("../fixtures/discovery/cases.json")
	check(t, err)
	var scenarios []scenario
	check(t, json.Unmarshal(data, &scenarios))
	for _, s := range scenarios {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			root := s.build(t)
			for agent, want := range map[string][]string{"opencode": s.V2, "opencode-v1": s.V1} {
				if got := s.chain(t, root, agent); want != nil && !slices.Equal(got, want) {
					t.Errorf("%s:\n got %q\nwant %q", agent, got, want)
				}
			}
		})
	}
}
