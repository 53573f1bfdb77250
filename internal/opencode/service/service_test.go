package service

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

// registered returns a home whose service is a mock with the given handler.
func registered(t *testing.T, handler http.HandlerFunc) host.Env {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	env := host.Env{Home: t.TempDir()}
	dir := filepath.Join(env.Home, ".local", "state", "opencode")
	record := fmt.Appendf(nil, `{"url":%q,"pid":7,"password":"FAKE"}`, server.URL)
	err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "service.json"), record, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func TestProbeWithoutAService(t *testing.T) {
	status := Probe(t.Context(), host.Env{Home: t.TempDir()})
	if status.Registered || status.Running() || status.Err != nil {
		t.Errorf("got %+v", status)
	}
}

func TestProbeWaitsOutAColdStart(t *testing.T) {
	var calls atomic.Int32
	status := Probe(t.Context(), registered(t, func(w http.ResponseWriter, r *http.Request) {
		switch user, password, _ := r.BasicAuth(); {
		case user != "opencode" || password != "FAKE" || r.URL.Path != "/api/info":
			w.WriteHeader(http.StatusUnauthorized)
		case calls.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			fmt.Fprint(w, `{"version":"2.2.5"}`)
		}
	}))
	if !status.Running() || status.Version != "2.2.5" || status.PID != 7 {
		t.Errorf("got %+v", status)
	}
}

func TestProbeFollowsNoRedirect(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the redirect was followed")
	}))
	defer other.Close()
	status := Probe(t.Context(), registered(t, http.RedirectHandler(other.URL, http.StatusFound).ServeHTTP))
	if !status.Registered || status.Running() {
		t.Errorf("got %+v", status)
	}
}

// newClient only reads the address: nothing is dialled here.
func TestOnlyLoopbackGetsAClient(t *testing.T) {
	for name, want := range map[string]bool{
		"127.0.0.1": true, "[::1]": true, "localhost": true, "0.0.0.0": true,
		"192.0.2.1": false, "localhost.example.invalid": false, "127.0.0.1@example.invalid": false,
	} {
		_, err := newClient("http://"+name+":1", "FAKE")
		if (err == nil) != want || !want && !errors.Is(err, ErrNotLoopback) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFindSaysWhatIsMissing(t *testing.T) {
	env := host.Env{Dir: t.TempDir(), Vars: []string{"PATH=" + t.TempDir()}}
	if _, err := Find(env); err == nil || !strings.Contains(err.Error(), "not on PATH") {
		t.Errorf("got %v", err)
	}
	if _, err := Find(env.With("OPENCODE_BIN=./gone")); err == nil || !strings.Contains(err.Error(), `"./gone"`) {
		t.Errorf("got %v", err)
	}
}
