package main

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/lore/lore"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
)

func TestTheRootPackageGivesTheCommandsResults(t *testing.T) {
	t.Parallel()
	env := host.Env{Dir: t.TempDir(), Home: t.TempDir(), Vars: []string{}}
	if err := os.CopyFS(env.Dir, os.DirFS("../../fixtures/shop")); err != nil {
		t.Fatal(err)
	}
	project, err := lore.Open(env.Dir, lore.Options{Home: env.Home, Env: env.Vars})
	if err != nil {
		t.Fatal(err)
	}

	checked, err := project.Check(t.Context(), lore.CheckOptions{})
	wantChecked := commandJSON[lore.CheckResult](t, env, "lint")
	var ids []string
	for _, f := range slices.Concat(commandJSON[struct{ Conflicts []lore.Finding }](t, env, "conflicts").Conflicts,
		wantChecked.Findings) {
		ids = append(ids, f.ID)
	}
	if err != nil || len(ids) == 0 ||
		!slices.EqualFunc(checked.Findings, ids, func(f lore.Finding, id string) bool { return f.ID == id }) {
		t.Errorf("Check gives %+v, %v; want %v", checked, err, ids)
	}

	wantImported := commandJSON[lore.ImportResult](t, env, "import")
	imported, err := project.Import(t.Context(), lore.ImportOptions{Apply: true})
	if err != nil || len(imported.Memories) == 0 || !reflect.DeepEqual(imported.Memories, wantImported.Memories) {
		t.Errorf("Import gives %+v, %v; want %+v", imported, err, wantImported)
	}

	wantFound := commandJSON[lore.SearchResult](t, env, "search", "--in", "web", "run tests")
	found, err := project.Search(t.Context(), "run tests", lore.SearchOptions{In: "web"})
	if err != nil || len(found.Hits) == 0 || !bytes.Equal(marshal(t, found), marshal(t, wantFound)) {
		t.Errorf("Search gives %+v, %v; want %+v", found, err, wantFound)
	}
}

func commandJSON[T any](t *testing.T, env host.Env, args ...string) (result T) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	a := &app{env: env, now: time.Now, stdout: term.NewWriter(&stdout, env), stderr: term.NewWriter(&stderr, env)}
	run(t.Context(), append(args, "--json"), a)
	if err := json.Unmarshal(stdout.Bytes(), &result); err != nil {
		t.Fatalf("lore %v: %v: %s", args, err, &stderr)
	}
	return result
}

func marshal(t *testing.T, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
