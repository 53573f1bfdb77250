//go:build unix

package archive

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/testkit/livetest"
)

const testPassphrase = "correct horse battery staple"

// newMachine returns an empty home without OpenCode.
func newMachine(tb testing.TB) Machine {
	tb.Helper()
	env := livetest.Home(tb).With("OPENCODE_BIN=./absent")
	return Machine{
		Env: env, ConfigDir: filepath.Join(env.Home, ".config", "opencode"),
		StateDir: filepath.Join(env.Home, ".local", "state", "opencode"),
		StoreDir: filepath.Join(env.Home, ".local", "share", "lore"),
		Now:      time.Now(), Limits: ocm.DefaultLimits(), SessionTimeout: time.Minute,
		Passphrase: func() (string, error) { return testPassphrase, nil },
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func export(tb testing.TB, m Machine, options ExportOptions) *Exported {
	tb.Helper()
	options.Out = filepath.Join(m.Env.Dir, "out.ocm")
	return must(Export(tb.Context(), m, options))(tb)
}

func runImport(tb testing.TB, m Machine, options ImportOptions) *Plan {
	tb.Helper()
	plan := must(PlanImport(tb.Context(), m, options))(tb)
	defer plan.Close(tb.Context())
	if !options.DryRun {
		if err := plan.Apply(tb.Context()); err != nil {
			tb.Fatal(err)
		}
	}
	return plan
}

// mockCommand logs its arguments, and keeps its state in files beside itself.
const mockCommand = `#!/bin/sh
here=$(dirname "$0")
echo "$*" >> "$here/log"
case "$1 $2" in
"--version ") echo "opencode v2.2.5" ;;
"service status") if [ -e "$here/running" ]; then cat "$here/url"; else echo stopped; fi ;;
"service start") touch "$here/running"; cat "$here/url" ;;
"service stop") rm "$here/running" ;;
"service get") echo FAKE ;;
"auth export") cat "$here/auth" ;;
"auth import") cat > "$here/auth" ;;
"session export") echo "{\"info\": {\"id\": \"$3\"}, \"messages\": []}" ;;
"session import") ;;
*) exit 1 ;;
esac
`

// A mock is as much of OpenCode as sessions and credentials need. The live tests hold it to the real one.
type mock struct {
	dir         string
	connections atomic.Int32

	sync.Mutex
	sessions []mockSession
	override func(http.ResponseWriter, *http.Request) (handled bool)
}

type mockSession struct {
	Info     mockInfo      `json:"info"`
	Messages []mockMessage `json:"messages"`
}

type mockInfo struct {
	ID        string             `json:"id"`
	ParentID  string             `json:"parentID,omitempty"`
	ProjectID string             `json:"projectID"`
	Title     string             `json:"title"`
	Time      map[string]float64 `json:"time"`
	Location  map[string]string  `json:"location"`
}

type mockMessage struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

func withMock(tb testing.TB, m Machine) (Machine, *mock) {
	tb.Helper()
	o := &mock{dir: livetest.TempDir(tb)}
	server := httptest.NewUnstartedServer(o.routes())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			o.connections.Add(1)
		}
	}
	server.Start()
	tb.Cleanup(server.Close)
	livetest.WriteFile(tb, filepath.Join(o.dir, "url"), server.URL)
	livetest.WriteFile(tb, filepath.Join(o.dir, "auth"), "[]")
	if err := os.WriteFile(filepath.Join(o.dir, "opencode"), []byte(mockCommand), 0o755); err != nil {
		tb.Fatal(err)
	}
	m.Env = m.Env.With("OPENCODE_BIN=" + filepath.Join(o.dir, "opencode"))
	return m, o
}

// add makes a session that is newer than those before it.
func (o *mock) add(id, parent, dir string, texts ...string) {
	s := mockSession{Info: mockInfo{id, parent, "of-" + filepath.Base(dir), "About " + id,
		map[string]float64{"updated": float64(1000 * (len(o.sessions) + 1))}, map[string]string{"directory": dir}}}
	s.Messages = []mockMessage{}
	for n, text := range texts {
		s.Messages = append(s.Messages, mockMessage{fmt.Sprint(id, "-", n), text})
	}
	o.sessions = append(o.sessions, s)
}

func (o *mock) find(id string) *mockSession {
	for n := range o.sessions {
		if o.sessions[n].Info.ID == id {
			return &o.sessions[n]
		}
	}
	return nil
}

func (o *mock) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(o.dir, name))
	return string(data)
}

func (o *mock) running() bool {
	_, err := os.Stat(filepath.Join(o.dir, "running"))
	return err == nil
}

func (o *mock) routes() http.Handler {
	mux := http.NewServeMux()
	answer := func(w http.ResponseWriter, data any) {
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data, "cursor": map[string]string{"next": "more"}})
	}
	mux.HandleFunc("GET /api/info", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") })
	mux.HandleFunc("GET /api/project", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") })
	mux.HandleFunc("GET /api/session", func(w http.ResponseWriter, r *http.Request) {
		list := []mockInfo{}
		for _, session := range o.sessions {
			if !r.URL.Query().Has("cursor") {
				list = append(list, session.Info)
			}
		}
		answer(w, list)
	})
	mux.HandleFunc("GET /api/experimental/session/{id}/export", func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]any{"data": o.find(r.PathValue("id"))})
	})
	mux.HandleFunc("POST /api/experimental/session/import", func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			mockSession
			Location map[string]string
		}
		data, _ := io.ReadAll(r.Body)
		switch err := json.Unmarshal(data, &body); {
		case err != nil:
			w.WriteHeader(http.StatusBadRequest)
		case o.find(body.Info.ID) != nil:
			w.WriteHeader(http.StatusConflict)
		case body.Info.ParentID != "" && o.find(body.Info.ParentID) == nil:
			http.Error(w, `{"_tag":"SessionNotFoundError"}`, http.StatusNotFound)
		default:
			body.Info.Location = body.Location
			o.sessions = append(o.sessions, body.mockSession)
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.Lock()
		defer o.Unlock()
		if _, password, _ := r.BasicAuth(); password != "FAKE" {
			w.WriteHeader(http.StatusUnauthorized)
		} else if o.override == nil || !o.override(w, r) {
			mux.ServeHTTP(w, r)
		}
	})
}
