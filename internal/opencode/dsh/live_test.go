//go:build live

package dsh_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/convert"
	"github.com/lore/lore/internal/opencode/dsh/dshtest"
	"github.com/lore/lore/internal/testkit/livetest"
	"github.com/lore/lore/internal/testkit/shared"
)

// A journey follows sessions from the real OpenCode, which runs throughout, into the real DSH.
type journey struct {
	*machine
	model    *livetest.Model
	opencode *livetest.Server
	first    string // The session that is followed.
}

func TestLiveOpenCodeIntoDSH(t *testing.T) {
	t.Parallel()
	j := &journey{machine: newMachine(t), model: livetest.NewModel(t, nil)}
	j.opencode = livetest.Serve(t, j.env.With("OPENCODE_CONFIG_CONTENT="+j.model.OpenCodeConfig()))

	j.importAndGrow()
	j.dsh = livetest.ServeDSH(t, j.env, j.model)
	j.continueInDSH()
	j.writeThroughThePlugin()
	j.useTheTool()
	j.syncOnStart()
	j.rewind()
}

func (j *journey) importAndGrow() {
	note := filepath.Join(j.env.Dir, "note.txt")
	livetest.WriteFile(j.t, note, "the port is 8080\n")
	j.model.Script(livetest.Reply{Reasoning: "Read the note.", Calls: []livetest.Call{
		{Name: "read", Arguments: object{"path": note}}, {Name: "read", Arguments: object{"path": "absent.txt"}},
	}})
	j.first = j.opencode.NewSession(j.t, j.env.Dir, object{"title": "Find the port"})
	j.opencode.Prompt(j.t, j.first, "first prompt")
	j.syncOne(j.first, dsh.Import, 1)

	j.opencode.Prompt(j.t, j.first, "second prompt")
	j.syncOne(j.first, dsh.Append, 1)
	j.syncOne(j.first, dsh.Unchanged, 0)
	must(j.t, os.Remove(dsh.LedgerPath(j.home())))
	j.syncOne(j.first, dsh.Unchanged, 0)
}

func (j *journey) continueInDSH() {
	id := convert.SessionID(j.first)
	j.checkListed(id, "[OC] Find the port", j.env.Dir)
	request := j.prompt(j.model, id, "asked in DSH")
	checkContains(j.t, request.Body, "first prompt", "Read the note.",
		"the port is 8080", "File not found", "second prompt")

	j.opencode.Prompt(j.t, j.first, "third prompt")
	_, stderr, code := j.sessions("sync", "--apply")
	if code != 2 || !strings.Contains(stderr, "DSH is running on "+j.home()) {
		j.t.Fatalf("beside a DSH without the plugin: exit code %d, %s", code, stderr)
	}
	checkContains(j.t, j.mustRun("sync"), "1 to append to") // Reading is safe,
	j.sync("--dsh-home", livetest.TempDir(j.t))             // and so is another home.
}

func (j *journey) writeThroughThePlugin() {
	j.mustRun("plugin", "install", "--apply", "--sync-on-start=false", "--title-prefix", "oc: ")
	j.awaitPlugin(true)
	checkContains(j.t, j.mustRun("plugin"), "a running DSH has loaded it")
	sockets, _ := filepath.Glob(filepath.Join(j.home(), "lore", "*.sock"))
	if info, err := os.Stat(sockets[0]); err != nil || info.Mode() != os.ModeSocket|0o600 {
		j.t.Errorf("the socket is %v (%v), want it to be its owner's alone", info, err)
	}

	j.syncOne(j.first, dsh.Busy, 0)
	second := j.newSession("Through the socket")
	j.checkListed(j.syncOne(second, dsh.Import, 1).DSHID, "[OC] Through the socket", j.env.Dir)
	j.opencode.Prompt(j.t, second, "one more")
	j.syncOne(second, dsh.Append, 1)
}

func (j *journey) useTheTool() {
	third := j.newSession("By the tool")
	use := func(arguments object) string {
		j.model.Script(livetest.Reply{Calls: []livetest.Call{{Name: "opencode_sync", Arguments: arguments}}})
		return j.prompt(j.model, convert.SessionID(j.first), "use the tool").Last().Text
	}
	checkContains(j.t, use(object{"action": "list"}), "By the tool", "1 to import")
	checkContains(j.t, use(object{"action": "import", "dryRun": true}), "dry run")
	checkContains(j.t, use(object{"action": "import", "sessionIds": []string{third}}), "1 imported")
	checkContains(j.t, use(object{"action": "status"}), "3 sessions", "Last run")
	j.checkListed(convert.SessionID(third), "oc: By the tool", j.env.Dir)
}

func (j *journey) syncOnStart() {
	j.dsh.Stop()
	j.mustRun("plugin", "install", "--apply", "--sync-on-start", "--sync-delay", "100ms")
	j.dsh = livetest.ServeDSH(j.t, j.env, j.model)
	j.dsh.Until(j.t, "the sync after start-up", func() bool {
		ledger, err := dsh.LoadLedger(j.home())
		return err == nil && ledger.LastRun.Actions[dsh.Append] == 1
	})
	prompts, _ := j.history(convert.SessionID(j.first))
	want := slices.Concat([]string{"first prompt", "second prompt", "asked in DSH"},
		slices.Repeat([]string{"use the tool"}, 4), []string{"third prompt"})
	if !slices.Equal(prompts, want) {
		j.t.Errorf("the prompts are %q, want %q", prompts, want)
	}
	j.checkListed(convert.SessionID(j.first), "[OC] Find the port", j.env.Dir)

	j.mustRun("plugin", "remove", "--apply")
	j.awaitPlugin(false)
	j.dsh.Stop()
}

func (j *journey) rewind() {
	var newestFirst struct{ Data []struct{ ID, Type string } }
	j.opencode.Get(j.t, "session/"+j.first+"/message?order=desc", &newestFirst)
	last := newestFirst.Data[slices.IndexFunc(newestFirst.Data,
		func(m struct{ ID, Type string }) bool { return m.Type == "user" })].ID
	j.opencode.Post(j.t, "session/"+j.first+"/revert/stage", object{"messageID": last}, nil)
	checkContains(j.t, j.syncOne(j.first, dsh.Diverged, 0).Reason, "staged", last)
	j.opencode.Prompt(j.t, j.first, "another way")
	checkContains(j.t, j.syncOne(j.first, dsh.Diverged, 0).Reason, "gone", last)
}

func (j *journey) newSession(title string) string {
	id := j.opencode.NewSession(j.t, j.env.Dir, object{"title": title})
	j.opencode.Prompt(j.t, id, "hello")
	return id
}

func TestLiveAnImportSurvivesOpenCodesUpgrade(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.env = m.env.With("OPENCODE_CONFIG_CONTENT=" + livetest.NewModel(t, nil).OpenCodeConfig())
	livetest.Run(t, m.env, livetest.OpenCodeV1(t), "run", "--pure", "--title", "From v1", "hello")
	id := m.sync().Sessions[0].ID

	opencode := livetest.Serve(t, m.env)
	opencode.Until(t, "the upgrade", func() bool { return opencode.Try(t, "GET", "session/"+id, nil, nil) == nil })
	m.syncOne(id, dsh.Unchanged, 0)
	opencode.Load(t, m.env.Dir)
	opencode.Prompt(t, id, "and on in v2")
	m.syncOne(id, dsh.Append, 1)
}

func TestLiveDSHLoadsTheFixtures(t *testing.T) {
	t.Parallel()
	checkLoads(t, dshtest.Database(t, "v2"), dshtest.Database(t, "v1"))
}

func TestLiveDSHLoadsRealDatabases(t *testing.T) {
	t.Parallel()
	load := func(t *testing.T, name string) string {
		database := dshtest.Database(t)
		dshtest.Load(t, database, shared.Path(t, "sessions/opencode-"+name+".sql"))
		return database
	}
	t.Run("v2 and v1", func(t *testing.T) { checkLoads(t, load(t, "v2"), load(t, "v1")) })
	t.Run("upgraded", func(t *testing.T) { checkLoads(t, load(t, "v1-upgraded")) })
}

// checkLoads syncs databases into one home, whose path is too long for a socket. DSH must list and load every session.
func checkLoads(t *testing.T, databases ...string) {
	m := newMachine(t)
	m.env = m.env.With("DSH_HOME=" + filepath.Join(m.env.Home, "a home with spaces, é", strings.Repeat("long", 25)))
	var results []dsh.Result
	for _, database := range databases {
		m.relocate(database)
		results = append(results, m.sync("--children", "--db", database).Sessions...)
	}
	m.mustRun("plugin", "install", "--apply", "--sync-on-start=false")
	m.dsh = livetest.ServeDSH(t, m.env, livetest.NewModel(t, nil))
	for _, result := range results {
		if result.Action == dsh.Skipped {
			continue
		}
		m.checkListed(result.DSHID, "[OC] "+result.Title, result.Workspace)
		_, turns := m.history(result.DSHID)
		if result.Action != dsh.Import || turns != result.Turns || turns == 0 {
			t.Errorf("DSH has %d turns of %+v", turns, result)
		}
	}
	m.awaitPlugin(true)
	checkContains(t, m.mustRun("plugin"), "a running DSH has loaded it")
}

func TestLiveKilledRunNeverDuplicates(t *testing.T) {
	t.Parallel()
	const sessions, turns = 30, 20
	m := newMachine(t)
	database := bigDatabase(t, m.env.Dir, sessions, turns)
	cmd := m.env.Command(t.Context(), m.lore, "sessions", "sync", "--apply", "--db", database)
	must(t, cmd.Start())
	livetest.Until(t, "the first logs", func() bool {
		logs, _ := filepath.Glob(filepath.Join(m.home(), "sessions", "*", "*", "*.zstd"))
		return len(logs) > 2
	})
	must(t, cmd.Process.Kill())
	_ = cmd.Wait() // It was killed.

	report := m.sync("--db", database)
	if report.Actions[dsh.Unchanged] < 3 || report.Actions[dsh.Unchanged]+report.Actions[dsh.Import] != sessions {
		t.Errorf("the second run did %v", report.Actions)
	}
	ledger, err := dsh.LoadLedger(m.home())
	must(t, err)
	for id, entry := range ledger.Sessions {
		if entry.Turns != turns || !entry.Titled || !entry.Filed {
			t.Errorf("%s is %+v", id, entry)
		}
	}
}

func TestLiveDamagedLogStopsOnlyItself(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	database := bigDatabase(t, m.env.Dir, 2, 1)
	m.sync("--db", database)
	logs, _ := filepath.Glob(filepath.Join(m.home(), "sessions", "*", convert.SessionID("ses_1"), "*.zstd"))
	livetest.WriteFile(t, logs[0], "not a log")
	dshtest.Exec(t, database, dshtest.Turn("ses_0", 1, "x"))

	stdout, _, code := m.sessions("sync", "--apply", "--db", database)
	if checkContains(t, stdout, "1 appended to, 1 failed"); code != 1 {
		t.Errorf("the exit code is %d", code)
	}
}

// No DSH with handles can be installed, so the bridge's use of them runs against testdata/handles.mjs, written from
// DSH's type declarations.
func TestLiveBridgeUsesHandles(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	install := livetest.TempDir(t)
	source, err := os.ReadFile("testdata/handles.mjs")
	must(t, err)
	for _, name := range []string{
		"cordis", "dsh-session", "dsh-session-persistence-jsonl",
		"dsh-storage", "dsh-storage-json", "dsh-storage-domain",
		"dsh-workspace", "dsh-session-projection", "dsh-session-title", "dsh-session-projection-cache",
	} {
		dir := filepath.Join(install, "node_modules", "@deepseek-ai", name)
		livetest.WriteFile(t, filepath.Join(dir, "package.json"), `{"exports":"./index.mjs"}`)
		livetest.WriteFile(t, filepath.Join(dir, "index.mjs"), string(source))
	}
	database := bigDatabase(t, m.env.Dir, 1, 1)
	for n, want := range []dsh.Action{dsh.Import, dsh.Append, dsh.Busy} {
		if want == dsh.Busy {
			m.env = m.env.With("SESSION_IS_OWNED=1")
		}
		dshtest.Exec(t, database, dshtest.Turn("ses_0", n+1, "x"))
		got := m.sync("--db", database, "--dsh-dir", install).Sessions[0]
		if got.Action != want || len(got.Warnings) > 0 {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

// bigDatabase returns a database of sessions ses_0 and up, in ten folders below dir. Each tool result has 1 KB.
func bigDatabase(tb testing.TB, dir string, sessions, turns int) string {
	var script strings.Builder
	script.WriteString("BEGIN; DELETE FROM session_v2; DELETE FROM session_message;")
	for i := range sessions {
		id, workspace := fmt.Sprint("ses_", i), filepath.Join(dir, fmt.Sprint("project", i%10))
		must(tb, os.MkdirAll(workspace, 0o755))
		fmt.Fprintf(&script, "INSERT INTO session_v2 VALUES ('%s', NULL, '%s', 'Session %d', NULL, NULL, 1, %d, 1, 1);",
			id, workspace, i, i+1)
		for n := range turns {
			script.WriteString(dshtest.Turn(id, n, strings.Repeat(fmt.Sprintf("line %03d of %03d\n", n, i), 64)))
		}
	}
	database := dshtest.Database(tb, "v2")
	dshtest.Exec(tb, database, script.String()+"COMMIT")
	return database
}
