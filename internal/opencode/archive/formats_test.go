//go:build unix

package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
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
	err := must(journal.History(dir))(t)[0].Save()
	if err != nil || string(must(os.ReadFile(path))(t)) != strings.TrimSpace(text) {
		t.Errorf("the record was not read whole: %v", err)
	}
	livetest.WriteFile(t, path, `{"version": 2, "files": 0}`)
	if _, err := Undo(t.Context(), dir, UndoOptions{}); err == nil || !strings.Contains(err.Error(), "update lore") {
		t.Errorf("a newer record gave %v", err)
	}
}

func TestTheFirstUndoRecordIsTakenBackAfterALaterImport(t *testing.T) {
	source, m := newMachine(t), newMachine(t)
	guide := filepath.Join(m.ConfigDir, "AGENTS.md")
	record := string(must(os.ReadFile("../../../fixtures/formats/undo-v1.json"))(t))
	for path, text := range map[string]string{
		filepath.Join(m.StoreDir, "last-import.json"): strings.ReplaceAll(record, "/home/user", m.Env.Home),
		guide + ".bak-2026-12-25T18-00-00-000Z":       "a",
		guide:                                         "b",
		filepath.Join(source.ConfigDir, "AGENTS.md"):  "c",
	} {
		livetest.WriteFile(t, path, text)
	}
	file := export(t, source, ExportOptions{Tiers: []string{TierConfig}}).Archive
	runImport(t, m, ImportOptions{Archive: file, OverwriteConfig: true})
	for _, want := range []string{"b", "a"} {
		undoAsPlanned(t, m)
		if got := string(must(os.ReadFile(guide))(t)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSearchingAHugeArchiveAdvisesNoFlagOfImport(t *testing.T) {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	err := tar.NewWriter(zipped).WriteHeader(&tar.Header{Name: "config/huge", Size: 9 << 30})
	path := filepath.Join(t.TempDir(), "huge.ocm")
	livetest.WriteFile(t, path, must(&data, errors.Join(err, zipped.Close()))(t).String())
	_, _, err = Searchable(t.Context(), path)
	if text := fmt.Sprint(err); !strings.Contains(text, "limit of 8 GiB") || strings.Contains(text, "--max") {
		t.Errorf("got %v", err)
	}
}
