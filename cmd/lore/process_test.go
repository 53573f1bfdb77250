package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

// A workplace is a scratch home and project, for the tests that must drive the lore process itself.
type workplace struct {
	host.Env
	t *testing.T
}

func newWorkplace(t *testing.T) workplace {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	home := filepath.Join(root, "home")
	vars := []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0"}
	return workplace{host.Env{Dir: root, Home: home, Vars: vars}, t}.project("project")
}

// project returns the workplace with a new project as its working directory.
func (w workplace) project(name string) workplace {
	w.Dir = filepath.Join(filepath.Dir(w.Home), name)
	w.write(".lore.yaml", "root: true\n")
	return w
}

func (w workplace) write(name, text string) {
	w.t.Helper()
	path := w.Abs(name)
	w.check(os.MkdirAll(filepath.Dir(path), 0o755))
	w.check(os.WriteFile(path, []byte(text), 0o644))
}

func (w workplace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w workplace) lore(args ...string) *exec.Cmd { return w.Command(w.t.Context(), "lore", args...) }

// memories runs a command with --json, and returns its memories or hits. It may be called from any goroutine.
func (w workplace) memories(args ...string) []memoryJSON {
	w.t.Helper()
	var stderr bytes.Buffer
	cmd := w.lore(append([]string{"--json"}, args...)...)
	cmd.Stderr = &stderr
	var result struct{ Memories, Hits []memoryJSON }
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &result)
	}
	if err != nil {
		w.t.Errorf("lore %q: %v\n%s", args, err, &stderr)
	}
	return append(result.Memories, result.Hits...)
}

type memoryJSON struct {
	ID, Action, Content, Path string
	Start                     int `json:"start_line"`
	End                       int `json:"end_line"`
}
