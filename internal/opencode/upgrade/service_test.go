package upgrade

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

func TestService(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"version": "2.2.5", "pid": 1}`)
	}))
	defer server.Close()
	env := host.Env{Dir: t.TempDir(), Home: t.TempDir()}
	state, record := config.Locate(env).State, fmt.Appendf(nil, `{"url": %q, "pid": 1}`, server.URL)
	err := errors.Join(os.MkdirAll(state, 0o700), os.WriteFile(filepath.Join(state, "service.json"), record, 0o600))
	if err != nil {
		t.Fatal(err)
	}

	result, err := Check(t.Context(), env, Options{Service: true})
	if err != nil || len(result.Findings) > 0 || !strings.Contains(result.Service, "2.2.5") {
		t.Errorf("with a service that answers: %v, %v, %q", err, result.Findings, result.Service)
	}
	server.Close()
	result, err = Check(t.Context(), env, Options{Service: true})
	if err != nil || len(result.Findings) != 1 || !strings.Contains(result.Findings[0].Remedy, "--standalone") {
		t.Errorf("with one that is gone: %v, %v", err, result.Findings)
	}
}
