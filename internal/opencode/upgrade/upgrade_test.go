package upgrade

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lore/lore/internal/base/host"
)

// findings unpacks one half of a fixture, which holds a home, a repository and perhaps variables, and returns what
// the rule finds there as "path:line severity message".
func findings(t *testing.T, fixture *txtar.Archive, half, rule string) (found []string) {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	env := host.Env{Dir: filepath.Join(top, "project"), Home: filepath.Join(top, "home")}
	git := half + "/project/.git/"
	for _, file := range append(fixture.Files, txtar.File{Name: git + "HEAD"},
		txtar.File{Name: git + "objects/pack"}, txtar.File{Name: git + "refs/heads"}) {
		name, ok := strings.CutPrefix(file.Name, half+"/")
		if path := filepath.Join(top, name); ok && name == "env" {
			env.Vars = strings.Fields(string(file.Data))
		} else if ok {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, file.Data, 0o644))
		}
	}
	result, checkErr := Check(t.Context(), env, Options{})
	if err := errors.Join(err, checkErr); err != nil {
		t.Fatal(err)
	}
	short := strings.NewReplacer(filepath.ToSlash(env.Home), "~", filepath.ToSlash(top), "..")
	for _, f := range result.Findings {
		if f.Rule == rule && f.Remedy != "" {
			found = append(found,
				fmt.Sprintf("%s:%d %s %s %s", short.Replace(f.Path), f.Line, f.Severity, f.Message, f.Remedy))
		}
	}
	slices.Sort(found)
	return found
}

// Each line of a fixture's "want" is a place, a severity and a part of the message or the remedy.
func TestEachCheckHasAFixtureThatTriggersItAndOneThatDoesNot(t *testing.T) {
	for _, c := range checks() {
		t.Run(c.rule, func(t *testing.T) {
			fixture, err := txtar.ParseFile("../../../fixtures/upgrade/checks/" + c.rule + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			want := strings.Split(strings.TrimSpace(string(fixture.Files[0].Data)), "\n")
			got := findings(t, fixture, "triggers", c.rule)
			if slices.Sort(want); !slices.EqualFunc(got, want, func(got, want string) bool {
				parts := strings.SplitN(want, " ", 3)
				return strings.HasPrefix(got, parts[0]+" "+parts[1]) && strings.Contains(got, parts[2])
			}) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
			if got := findings(t, fixture, "quiet", c.rule); got != nil {
				t.Errorf("the quiet half gives\n%s", strings.Join(got, "\n"))
			}
		})
	}
}
