//go:build unix

package archive

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/opencode/archive/journal"
	"github.com/lore/lore/internal/testkit/livetest"
	"github.com/lore/lore/internal/testkit/shared"
)

// copied keeps the mapping file, which goes beside an archive, away from the original.
func copied(tb testing.TB, m Machine, file string) string {
	tb.Helper()
	path := filepath.Join(m.Env.Dir, filepath.Base(file))
	livetest.WriteFile(tb, path, string(must(os.ReadFile(file))(tb)))
	return path
}

func tally(p *Plan) string {
	return fmt.Sprintf("%d files, %d servers, %d sessions, %d credentials, %d permissions, "+
		"%d projects of memories; %d to do",
		len(p.Files), len(p.Servers), len(p.Sessions), len(p.Credentials),
		len(p.Permissions), len(p.Memories), p.Count(Add, Merge))
}

func TestSamplesOfOpenCodePortableImport(t *testing.T) {
	for name, want := range map[string]string{
		"config-mcp-state.ocm": "11 files, 2 servers, 0 sessions, 0 credentials, 0 permissions, " +
			"0 projects of memories; 13 to do",
		"all-tiers.ocm": "11 files, 2 servers, 8 sessions, 1 credentials, 0 permissions, " +
			"0 projects of memories; 22 to do",
	} {
		m, _ := withMock(t, newMachine(t))
		options := ImportOptions{
			Archive:    copied(t, m, shared.Path(t, "archive/samples/"+name)),
			DetachedTo: m.Env.Dir, RestoreSecrets: name == "all-tiers.ocm",
		}
		if got := tally(runImport(t, m, options)); got != want {
			t.Errorf("%s: %s", name, got)
		}
		config := string(must(os.ReadFile(filepath.Join(m.ConfigDir, "opencode.jsonc")))(t))
		if strings.Contains(config, "{env:") == options.RestoreSecrets ||
			!strings.Contains(config, m.Env.Home+"/bin/db-mcp") {
			t.Errorf("%s gave the config %s", name, config)
		}
		if again := runImport(t, m, options); again.Count(Add, Merge, Replace, Conflict, Failed) != 0 {
			t.Errorf("%s, again: %s", name, tally(again))
		}
	}
}

func TestTheFirstFormatOpensWhole(t *testing.T) {
	const file = "../../../fixtures/formats/archive-v1.ocm"
	m, o := withMock(t, newMachine(t))
	livetest.WriteFile(t, filepath.Join(m.Env.Home, "code", "app", "file"), "")
	plan := runImport(t, m, ImportOptions{Archive: file, DryRun: true, RestoreSecrets: true})
	got := tally(plan)
	want := "4 files, 1 servers, 2 sessions, 1 credentials, 3 permissions, 1 projects of memories; 12 to do"
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if log := o.file("log"); log != "--version\n" {
		t.Errorf("a dry run where OpenCode has never run called %q", log)
	}
	projects, agents, err := Searchable(t.Context(), file)
	if err != nil || len(projects) != 1 ||
		!strings.Contains(projects[0].Memories[0].Content, "lighthouse") || len(agents) == 0 {
		t.Errorf("got %+v, %q, %v", projects, agents, err)
	}
}

func TestTheFirstUndoRecordOpensWhole(t *testing.T) {
	dir, text := t.TempDir(), string(must(os.ReadFile("../../../fixtures/formats/undo-v1.json"))(t))
	path := filepath.Join(dir, "last-import.json")
	livetest.WriteFile(t, path, text)
	err := must(journal.Load(dir))(t).Save(dir)
	if err != nil || string(must(os.ReadFile(path))(t)) != strings.TrimSpace(text) {
		t.Errorf("the record was not read whole: %v", err)
	}
	livetest.WriteFile(t, path, `{"version": 2, "files": 0}`)
	if _, err := Undo(t.Context(), dir, true); err == nil || !strings.Contains(err.Error(), "update lore") {
		t.Errorf("a newer record gave %v", err)
	}
}
