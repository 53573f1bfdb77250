package db

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh/dshtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read opens a database afresh, and returns one session's history and revision.
func read(t *testing.T, path, id string) (History, string) {
	t.Helper()
	d, err := Open(t.Context(), path)
	must(t, err)
	defer d.Close()
	sessions, err := d.Sessions(t.Context())
	must(t, err)
	for _, s := range sessions {
		if s.ID == id {
			history, err := d.History(t.Context(), s)
			must(t, err)
			revision, err := d.Revision(t.Context(), s)
			must(t, err)
			return history, revision
		}
	}
	t.Fatalf("there is no session %s", id)
	return History{}, ""
}

// outline writes the rows' types, with a turn in brackets.
func outline(h History) string {
	types := func(rows []Row) (names []string) {
		for _, row := range rows {
			names = append(names, row.Type)
		}
		return names
	}
	var text []byte
	for _, turn := range h.Turns {
		text = fmt.Append(text, types(turn))
	}
	return string(text) + strings.Join(types(h.Unfinished), " ")
}

func TestLayouts(t *testing.T) {
	const fromV1 = "[user assistant assistant compaction compaction][user assistant]"
	all := []string{"v1", "v2", "upgrade"}
	for name, c := range map[string]struct {
		fixtures      []string
		sql, id, want string
	}{
		"v1": {[]string{"v1"}, "", "ses_old", fromV1},
		"v2": {[]string{"v2"}, "", "ses_tests", "[user assistant assistant idle][compaction user assistant idle]"},
		"upgraded, then continued": {
			all, dshtest.Turn("ses_old", 1, "ok"), "ses_old",
			"[user synthetic assistant assistant compaction][user assistant][user assistant assistant idle]",
		},
		"upgrade not begun":    {[]string{"v1", "v2"}, "", "ses_old", fromV1},
		"upgrade not finished": {all, "DELETE FROM session_message", "ses_old", fromV1},
		"v1 with notices in the table of v2": {
			all, "DELETE FROM session_v2; UPDATE session_message SET type = 'agent-switched'", "ses_old", fromV1,
		},
		"v2 with fewer columns": {
			[]string{"v2"}, "ALTER TABLE session_v2 DROP time_busy; ALTER TABLE session_v2 DROP revert; " +
				"DROP TABLE session_part",
			"ses_logo", "[user assistant idle]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := dshtest.Database(t, c.fixtures...)
			dshtest.Exec(t, path, c.sql+";SELECT 1")
			if history, _ := read(t, path, c.id); outline(history) != c.want {
				t.Errorf("got %s, want %s", outline(history), c.want)
			}
		})
	}
}

func TestSplit(t *testing.T) {
	kinds := map[rune]Row{
		'u': {Type: User},
		'a': {Type: Assistant, completed: true, finish: "stop"},
		't': {Type: Assistant, completed: true, finish: "tool-calls"},
		'e': {Type: Assistant, completed: true, finish: "tool-calls", Failure: &Failure{}},
		'r': {Type: Assistant}, // Running.
		'i': {Type: Idle},
		'n': {Type: "system"},
	}
	idle, busy := Session{busy: 1, idle: 2}, Session{busy: 3, idle: 2}
	for _, c := range []struct {
		name    string
		session Session
		rows    string
		want    string // Finished turns end with a bar.
	}{
		{"v2", idle, "utaiuai", "utai|uai|"},
		{"v2, a queued prompt shares the turn", idle, "uauai", "uauai|"},
		{"v2, an idle row by itself", idle, "uainin", "uai|ni|n|"},
		{"v2, running", busy, "uaiur", "uai|ur"},
		{"v2, between a reply and its idle row", busy, "uaiua", "uai|ua"},
		{"v2, the first turn running", busy, "uaur", "uaur"},
		{"v2, a fork that ends with a reply", Session{}, "uaiua", "uai|ua|"},
		{"v1", Session{}, "utauua", "uta|u|ua|"},
		{"v1, no reply yet", Session{}, "uau", "ua|u"},
		{"v1, between steps", Session{}, "uaut", "ua|ut"},
		{"v1, a step that failed", Session{}, "ue", "ue|"},
		{"v1, prompts queued behind a running turn", Session{}, "uauruu", "ua|uruu"},
		{"v1, continued after a crash", Session{}, "urua", "ur|ua|"},
		{"rewound", Session{rewoundTo: "3"}, "uaiuai", "uai|"},
		{"rewound to the start", Session{rewoundTo: "0"}, "uai", ""},
	} {
		var rows []Row
		for i, kind := range c.rows {
			row := kinds[kind]
			row.ID, row.Time = fmt.Sprint(i), int64(kind)
			rows = append(rows, row)
		}
		var got []rune
		spell := func(rows []Row) {
			for _, row := range rows {
				got = append(got, rune(row.Time))
			}
		}
		h := split(c.session, rows)
		for _, turn := range h.Turns {
			spell(turn)
			got = append(got, '|')
		}
		if spell(h.Unfinished); string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, string(got), c.want)
		}
	}
}

func TestReadsBesideAWriterAndChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "é #1 %41.db") // None of these may be read as part of a URI.
	must(t, os.Rename(dshtest.Database(t, "v2"), path))
	writer, err := sql.Open("sqlite", path)
	must(t, err)
	defer writer.Close()
	writer.SetMaxOpenConns(1)
	_, err = writer.Exec("PRAGMA journal_mode = WAL;" + dshtest.Turn("ses_logo", 1, "only in the WAL") +
		"BEGIN IMMEDIATE;" + dshtest.Turn("ses_logo", 2, "not committed"))
	must(t, err)

	before, _ := os.ReadFile(path)
	if history, _ := read(t, path, "ses_logo"); len(history.Turns) != 2 {
		t.Errorf("got %s, want two turns", outline(history))
	}
	d, err := Open(t.Context(), path)
	must(t, err)
	if _, err := d.tx.Exec("DELETE FROM session_v2"); err == nil {
		t.Error("the connection can write")
	}
	d.Close()
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file changed")
	}
}

func TestRevisionFollowsEveryChange(t *testing.T) {
	path := dshtest.Database(t, "v2")
	_, last := read(t, path, "ses_child")
	for _, change := range []string{
		"UPDATE session_v2 SET title = 'New'",
		"UPDATE session_v2 SET directory = '/new'",
		"UPDATE session_v2 SET time_idle = 9",
		`UPDATE session_v2 SET revert = '{"messageID":"msg_c2"}'`,
		"UPDATE session_message SET time_updated = 1",
		`UPDATE session_part SET data = '{"text":"longer than it was before"}'`,
		"UPDATE session_message SET id = id || 'x'",
		"DELETE FROM session_message WHERE type = 'idle'",
	} {
		dshtest.Exec(t, path, change)
		_, revision := read(t, path, "ses_child")
		if revision == last {
			t.Errorf("it missed %s", change)
		}
		last = revision
	}
}

func TestLocate(t *testing.T) {
	home := t.TempDir()
	data := filepath.Join(home, ".local", "share", "opencode")
	for variable, want := range map[string]string{
		"":                      filepath.Join(data, "opencode.db"),
		"OPENCODE_DB=other.db":  filepath.Join(data, "other.db"),
		"OPENCODE_DB=" + home:   home + " is not a regular file",
		"XDG_DATA_HOME=" + home: filepath.Join(home, "opencode", "opencode.db"),
		"OPENCODE_DB=:memory:":  "keeps no history",
	} {
		_, err := Locate(host.Env{Home: home, Vars: []string{variable}}, "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", variable, err, want)
		}
	}
}
