//go:build live

package dsh_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/dshtest"
	"github.com/lore/lore/internal/testkit/livetest"
)

type object = map[string]any

// A machine is a scratch home with lore, Node and DSH.
type machine struct {
	t    *testing.T
	env  host.Env
	lore string
	dsh  *livetest.DSHServer
}

func newMachine(t *testing.T) *machine {
	env := livetest.OnPath(livetest.WithNode(t, livetest.Home(t)),
		filepath.Join(livetest.DSH(t), "node_modules", ".bin", "dsh"))
	return &machine{t: t, env: env, lore: livetest.Lore(t)}
}

// sessions runs "lore sessions".
func (m *machine) sessions(args ...string) (stdout, stderr string, code int) {
	m.t.Helper()
	return livetest.Try(m.t, m.env, m.lore, append([]string{"sessions"}, args...)...)
}

func (m *machine) mustRun(args ...string) string {
	m.t.Helper()
	return livetest.Run(m.t, m.env, m.lore, append([]string{"sessions"}, args...)...)
}

func (m *machine) sync(args ...string) (report dsh.Report) {
	m.t.Helper()
	must(m.t, json.Unmarshal([]byte(m.mustRun(append([]string{"sync", "--apply", "--json"}, args...)...)), &report))
	return report
}

// syncOne syncs one session, and checks what is done with it.
func (m *machine) syncOne(id string, action dsh.Action, turns int) dsh.Result {
	m.t.Helper()
	result := m.sync("--session", id).Sessions[0]
	if result.Action != action || result.Turns != turns || len(result.Warnings) > 0 {
		m.t.Fatalf("got %+v, want %s with %d turns", result, action, turns)
	}
	return result
}

// relocate moves a database's sessions to folders that exist.
func (m *machine) relocate(database string) {
	for _, table := range []string{"session", "session_v2"} {
		_ = dshtest.Try(database, "UPDATE "+table+" SET directory = ? || directory", m.env.Dir) // It may have only one.
	}
	var report dsh.Report
	must(m.t, json.Unmarshal([]byte(m.mustRun("check", "--json", "--children", "--db", database)), &report))
	for _, session := range report.Sessions {
		must(m.t, os.MkdirAll(session.Workspace, 0o755))
	}
}

// checkListed checks that the running DSH lists a session with its title, under its workspace.
func (m *machine) checkListed(id, title, dir string) {
	m.t.Helper()
	var sessions struct {
		Items []struct {
			SessionID   string
			Projections struct{ Values struct{ Title string } }
		}
	}
	var workspaces struct {
		Items []struct {
			Path       string
			SessionIDs []string
		}
	}
	m.dsh.Call(m.t, "session.list", object{}, &sessions)
	m.dsh.Call(m.t, "workspace.list", object{}, &workspaces)
	var gotTitle, gotDir string
	for _, s := range sessions.Items {
		if s.SessionID == id {
			gotTitle = s.Projections.Values.Title
		}
	}
	for _, w := range workspaces.Items {
		if slices.Contains(w.SessionIDs, id) {
			gotDir = w.Path
		}
	}
	if gotTitle != title || gotDir != dir {
		m.t.Errorf("DSH lists %s as %q in %q, want %q in %q", id, gotTitle, gotDir, title, dir)
	}
}

// history makes the running DSH load a session, and returns its prompts and its number of finished turns.
func (m *machine) history(id string) (prompts []string, turns int) {
	m.t.Helper()
	var history struct {
		Events []struct {
			Event struct {
				Type string
				Data json.RawMessage
			}
		}
	}
	m.dsh.Call(m.t, "session.history", object{"sessionId": id, "maxMessages": 1000}, &history)
	for _, entry := range history.Events {
		var data struct {
			Turn    int
			Source  struct{ Kind string }
			Content []struct{ Text string }
		}
		_ = json.Unmarshal(entry.Event.Data, &data) // Other events have other shapes.
		switch {
		case entry.Event.Type == "user/message" && data.Source.Kind == "user":
			prompts = append(prompts, data.Content[0].Text)
		case entry.Event.Type == "turn/end":
			if turns++; data.Turn != turns {
				m.t.Fatalf("turn %d of %s has the number %d", turns, id, data.Turn)
			}
		}
	}
	return prompts, turns
}

// prompt continues a session in the running DSH, and returns the last request of that turn.
func (m *machine) prompt(model *livetest.Model, id, text string) livetest.Request {
	m.t.Helper()
	_, before := m.history(id)
	m.dsh.Call(m.t, "session.prompt",
		object{"sessionId": id, "mode": "queue", "content": []object{{"type": "text", "text": text}}}, nil)
	m.dsh.Until(m.t, "DSH's turn to end", func() bool { _, turns := m.history(id); return turns > before })
	for _, request := range slices.Backward(model.Requests()) {
		if len(request.Tools) > 0 && strings.Contains(request.Body, text) {
			return request
		}
	}
	m.t.Fatalf("the model was never sent %q", text)
	return livetest.Request{}
}

func (m *machine) awaitPlugin(listening bool) {
	m.t.Helper()
	m.dsh.Until(m.t, "DSH to load or unload the plugin", func() bool {
		entries, _ := filepath.Glob(filepath.Join(m.home(), "lore", "*.sock"))
		return (len(entries) == 1) == listening
	})
}

func (m *machine) home() string {
	if home := m.env.Get("DSH_HOME"); home != "" {
		return home
	}
	return filepath.Join(m.env.Home, ".dsh")
}

func checkContains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}
