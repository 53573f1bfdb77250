//go:build live && unix

package archive

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/transcript"
	"github.com/lore/lore/internal/opencode/service"
	"github.com/lore/lore/internal/testkit/livetest"
	"github.com/lore/lore/internal/testkit/shared"
)

// liveMachine returns an empty home with the real OpenCode 2, whose service has a port of its own.
func liveMachine(tb testing.TB) Machine {
	tb.Helper()
	m := newMachine(tb)
	m.Env = m.Env.With("OPENCODE_BIN="+livetest.OpenCode(tb), "OPENCODE_PORTABLE_PASSPHRASE="+testPassphrase)
	livetest.OwnService(tb, m.Env)
	return m
}

func connect(tb testing.TB, m Machine) *service.Connection {
	tb.Helper()
	return must(must(service.Find(m.Env))(tb).Connect(tb.Context()))(tb)
}

func lore(tb testing.TB, env host.Env, args ...string) string {
	tb.Helper()
	return livetest.Run(tb, env, livetest.Lore(tb), args...)
}

// useEveryTier fills a home as a person would, and returns its project and a session there.
func useEveryTier(t *testing.T, m Machine) (project, session string) {
	t.Helper()
	model := livetest.NewModel(t, nil)
	project = filepath.Join(m.Env.Home, "code", "app")
	for path, text := range map[string]string{
		filepath.Join(m.ConfigDir, "opencode.json"): strings.Replace(model.OpenCodeConfig(),
			`"x"`, `"FAKE-provider-key"`, 1),
		filepath.Join(m.ConfigDir, "opencode.jsonc"): `{
  // Off, so that no test starts it.
  "mcp": {"docs": {"type": "remote", "url": "` + model.URL +
			`/mcp", "headers": {"X-Api-Key": "FAKE-header"}, "timeout": 5000, "enabled": false}}
}`,
		filepath.Join(m.ConfigDir, "AGENTS.md"):           "# Style\n\nAnswer briefly.\n",
		filepath.Join(m.StateDir, "prompt-history.jsonl"): `{"text":"hello","pasted":[]}` + "\n",
		filepath.Join(project, "AGENTS.md"):               "# Releases\n\nAlways deploy from the lighthouse branch.\n",
	} {
		livetest.WriteFile(t, path, text)
	}
	for _, args := range []string{
		"init -q", "add .", "commit -qm first", "remote add origin git@example.test:team/app.git",
	} {
		livetest.Run(t, livetest.In(m.Env, project), "git", strings.Fields(args)...)
	}
	lore(t, m.Env, "import", project, "--apply")

	server := livetest.Serve(t, m.Env)
	defer server.Stop()
	session = server.NewSession(t, project, object{
		"title": "The parent", "permissions": []object{{"action": "*", "resource": "*", "effect": "ask"}},
	})
	server.Prompt(t, session, "Say é and <b>.")
	server.NewSession(t, project, object{"title": "The child", "parentID": session})
	for _, rule := range []service.Rule{
		{Action: "shell", Resource: "git status"},
		{Action: "shell", Resource: "git *"}, {Action: "webfetch", Resource: "*"},
	} {
		var asked struct{ Data struct{ ID string } }
		server.Post(t, "session/"+session+"/permission",
			object{"action": rule.Action, "resources": []string{rule.Resource}, "save": []string{rule.Resource}},
			&asked)
		server.Post(t, "session/"+session+"/permission/"+asked.Data.ID+"/reply", object{"decision": "always"}, nil)
	}
	keys := filepath.Join(m.Env.Dir, "keys.json")
	livetest.WriteFile(
		t,
		keys,
		`[{"id":"cred_fake","integrationID":"openai","label":"mine","active":true,"value":{"type":"key","key":"FAKE-login"}}]`,
	)
	livetest.Run(t, m.Env, livetest.OpenCode(t), "auth", "import", "--standalone", keys)
	return project, session
}

func TestLiveAllSevenTiersReachASecondHome(t *testing.T) {
	t.Parallel()
	source, target := liveMachine(t), liveMachine(t)
	project, session := useEveryTier(t, source)
	file := filepath.Join(source.Env.Dir, "me.ocm")
	printed := lore(t, source.Env, "archive", "export", "--tiers", "all", "--keep-secrets", "--out", file)
	if path := os.Getenv("LORE_WRITE_ARCHIVE"); path != "" { // To make the fixture of a new format.
		livetest.WriteFile(t, path, string(must(os.ReadFile(file))(t)))
	}

	clone := filepath.Join(target.Env.Home, "else where", "renamed")
	livetest.Run(t, target.Env, "git", "clone", "-q", project, clone)
	livetest.Run(t, target.Env, "git", "-C", clone, "remote", "set-url", "origin", "https://example.test/team/app")
	// The other layout.
	livetest.WriteFile(t, filepath.Join(target.ConfigDir, "opencode.jsonc"), `{"mcp": {"servers": {}}}`)
	printed += lore(t, target.Env, "archive", "import", file, "--apply", "--restore-secrets")
	if strings.Contains(printed+fmt.Sprint(unpack(t, file)), "FAKE") {
		t.Errorf("a secret is in the archive, or in:\n%s", printed)
	}
	for _, m := range []Machine{source, target} {
		if service.Probe(t.Context(), m.Env).Running() {
			t.Error("lore left a service running")
		}
	}

	conn := connect(t, target)
	var sessions struct{ Data []transcript.Info }
	err := conn.Get(t.Context(), "/api/session", &sessions)
	if err != nil || len(sessions.Data) != 2 || sessions.Data[0].Location.Directory != clone {
		t.Fatalf("OpenCode lists the sessions %+v, %v", sessions.Data, err)
	}
	rules := must(conn.SavedRules(t.Context(), sessions.Data[0].ProjectID))(t)
	if len(rules) != 3 || !slices.Contains(rules, service.Rule{Action: "shell", Resource: "git *"}) {
		t.Errorf("OpenCode lists the permissions %v", rules)
	}
	for path, wanted := range map[string][]string{
		"provider": {`"mock"`}, "mcp": {`"docs"`, `"disabled"`}, "credential": {"cred_fake"},
	} {
		livetest.Until(t, fmt.Sprint("OpenCode to list ", wanted), func() bool {
			var list json.RawMessage
			return conn.Get(t.Context(), "/api/"+path+"?"+livetest.Location(clone), &list) == nil &&
				!slices.ContainsFunc(wanted, func(text string) bool { return !strings.Contains(string(list), text) })
		})
	}
	hits := lore(t, livetest.In(target.Env, clone), "search", "lighthouse", "--json")
	if !strings.Contains(hits, "lighthouse branch") || !strings.Contains(hits, clone) {
		t.Errorf("lore search found %s", hits)
	}
	again := runImport(t, target, ImportOptions{Archive: file})
	if again.Count(Add, Merge, Replace, Conflict, Failed) != 0 || again.Undoable {
		t.Errorf("the second import: %s", tally(again))
	}

	var overHTTP strings.Builder
	err = (&transcript.Mover{Service: conn, Timeout: time.Minute}).Export(t.Context(), session, false, &overHTTP)
	if err != nil ||
		overHTTP.String() != livetest.Run(t, target.Env, livetest.OpenCode(t), "session", "export", session) {
		t.Errorf("the transcript over HTTP is not the command's: %v\n%s", err, &overHTTP)
	}
}

func TestLiveTheEncryptedSampleImports(t *testing.T) {
	t.Parallel()
	m := liveMachine(t)
	file := copied(t, m, shared.Path(t, "archive/samples/all-tiers.ocm"))
	conn := connect(t, m)
	plan := runImport(t, m, ImportOptions{Archive: file, DetachedTo: m.Env.Dir})
	if plan.Incomplete() || plan.Count(Add) != 22 {
		t.Errorf("got %s", tally(plan))
	}
	if sessions := must((&transcript.Mover{Service: conn}).List(t.Context()))(t); len(sessions) != 8 {
		t.Errorf("OpenCode lists %d sessions", len(sessions))
	}
}

func TestLiveSessionsMoveByTheCommandAlone(t *testing.T) {
	t.Parallel()
	m := liveMachine(t)
	// Without the password, lore has no HTTP.
	wrapper := filepath.Join(m.Env.Dir, "opencode")
	script := fmt.Sprintf("#!/bin/sh\n[ \"$3\" != password ] && exec %q \"$@\"\n", livetest.OpenCode(t))
	if err := os.WriteFile(wrapper, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	connect(t, m)
	m.Env = m.Env.With("OPENCODE_BIN=" + wrapper)
	options := ImportOptions{
		Archive: copied(t, m, "../../../fixtures/formats/archive-v1.ocm"),
		Tiers:   []string{TierSessions}, DetachedTo: m.Env.Dir,
	}
	plan := runImport(t, m, options)
	if plan.Count(Add) != 2 || !strings.Contains(fmt.Sprint(plan.Warnings), "one process each") {
		t.Errorf("got %s, and %v", actions(plan), plan.Warnings)
	}
	if result := export(t, m, sessionsOnly()); len(result.Files) != 3 || len(result.Failed) > 0 {
		t.Errorf("wrote %v, and failed %v", result.Files, result.Failed)
	}
}

func TestLiveOpenCode1GetsTheFileTiers(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Env = m.Env.With("OPENCODE_BIN=" + livetest.OpenCodeV1(t))
	plan := runImport(t, m, ImportOptions{Archive: copied(t, m, "../../../fixtures/formats/archive-v1.ocm")})
	if len(plan.Skipped) != 3 ||
		!strings.Contains(plan.Skipped[0].Reason, "needs OpenCode 2, but the installed one is 1.19.5") {
		t.Errorf("skipped %v", plan.Skipped)
	}
	config := livetest.Run(t, m.Env, livetest.OpenCodeV1(t), "debug", "config")
	if !strings.Contains(config, `"docs"`) || !strings.Contains(config, `"mock"`) {
		t.Errorf("OpenCode 1 reads %s", config)
	}
}

// BenchmarkLiveSessions moves 200 sessions of 28 KB. The service is running in every case, and the baseline is one
// opencode process for each session. Run it with -benchtime 1x.
func BenchmarkLiveSessions(b *testing.B) {
	const count = 200
	opencode, source, files := livetest.OpenCode(b), liveMachine(b), map[string]string{}
	conn := connect(b, source)
	for n := range count {
		id := fmt.Sprintf("ses_bench%04d", n)
		session := object{"location": object{"directory": source.Env.Dir}, "info": object{
			"id": id, "projectID": "p", "title": id, "cost": 0, "time": object{"created": 1, "updated": 1},
			"location": object{"directory": source.Env.Dir},
			"tokens":   object{"input": 0, "output": 0, "reasoning": 0, "cache": object{"read": 0, "write": 0}},
		}}
		var messages []object
		for k := range 10 {
			messages = append(messages, object{
				"id": fmt.Sprintf("msg_bench%04d%02d", n, k), "type": "user",
				"time": object{"created": k}, "text": strings.Repeat("some more words ", 170),
			})
		}
		session["messages"], files[id] = messages, filepath.Join(source.Env.Dir, id+".json")
		err := conn.HTTP.Call(b.Context(), http.MethodPost, "/api/experimental/session/import", session, nil)
		if err != nil {
			b.Fatal(err)
		}
	}
	file := filepath.Join(source.Env.Dir, "sessions.ocm")
	livetest.Lore(b)
	b.Run("export/lore", func(b *testing.B) {
		for b.Loop() {
			lore(b, source.Env, "archive", "export", "--tiers", "sessions", "--out", file)
		}
	})
	b.Run("export/baseline", func(b *testing.B) {
		for b.Loop() {
			for id, path := range files {
				livetest.WriteFile(b, path, livetest.Run(b, source.Env, opencode, "session", "export", id))
			}
		}
	})
	intoNewHome := func(name string, move func(b *testing.B, env host.Env)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				m := liveMachine(b)
				mover := transcript.Mover{Service: connect(b, m)}
				b.StartTimer()
				move(b, m.Env)
				b.StopTimer()
				if arrived := must(mover.List(b.Context()))(b); len(arrived) != count {
					b.Fatalf("%d sessions arrived", len(arrived))
				}
				b.StartTimer()
			}
		})
	}
	intoNewHome("import/lore", func(b *testing.B, env host.Env) { lore(b, env, "archive", "import", file, "--apply") })
	intoNewHome("import/baseline", func(b *testing.B, env host.Env) {
		for _, path := range files {
			livetest.Run(b, env, opencode, "session", "import", "--directory", source.Env.Dir, path)
		}
	})
}
