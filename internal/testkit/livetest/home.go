package livetest

import (
	"bytes"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

// Home returns a scratch environment: an empty home, an empty working directory beside it, the variables that keep
// OpenCode offline, a git identity and the test's PATH, and nothing else. No XDG variable is set.
//
// Before anything that starts OpenCode's background service, call [OwnService].
func Home(tb testing.TB) host.Env {
	tb.Helper()
	root := TempDir(tb)
	home, work, tmp := filepath.Join(root, "home"), filepath.Join(root, "work"), filepath.Join(root, "tmp")
	for _, dir := range []string{home, work, tmp} {
		check(tb, os.Mkdir(dir, 0o755))
	}
	return In(host.Env{Home: home, Vars: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + tmp,
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
		"OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}}, work)
}

// TempDir is tb.TempDir with a short path that holds no link: programs report real paths, and a socket's is limited
// to about 100 bytes.
func TempDir(tb testing.TB) string {
	tb.Helper()
	dir, err := os.MkdirTemp("", "live") //nolint:usetesting // tb.TempDir puts the test's whole name into the path.
	check(tb, err)
	tb.Cleanup(func() { os.RemoveAll(dir) })
	resolved, err := filepath.EvalSymlinks(dir)
	check(tb, err)
	return resolved
}

// In returns env with another working directory. It sets PWD too, which OpenCode prefers to the real one.
func In(env host.Env, dir string) host.Env {
	env.Dir = dir
	return env.With("PWD=" + dir)
}

// OnPath returns env with the folders of the given programs at the front of its PATH.
func OnPath(env host.Env, programs ...string) host.Env {
	for _, program := range programs {
		env = env.With("PATH=" + filepath.Dir(program) + string(filepath.ListSeparator) + env.Get("PATH"))
	}
	return env
}

// WithNode returns env with [Node] at the front of its PATH.
func WithNode(tb testing.TB, env host.Env) host.Env {
	tb.Helper()
	return OnPath(env, Node(tb))
}

// FreePort returns a loopback port that nothing listened on a moment ago.
func FreePort(tb testing.TB) int {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(tb, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// WriteFile writes a file, and the folders above it.
func WriteFile(tb testing.TB, path, text string) {
	tb.Helper()
	check(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	check(tb, os.WriteFile(path, []byte(text), 0o644))
}

func encode(tb testing.TB, value any) *bytes.Reader {
	tb.Helper()
	data, err := json.Marshal(value)
	check(tb, err)
	return bytes.NewReader(data)
}
