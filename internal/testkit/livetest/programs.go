package livetest

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/lore/lore/internal/testkit/shared"
)

// OpenCode returns the path of OpenCode 2.2.5.
func OpenCode(tb testing.TB) string {
	tb.Helper()
	return Bin(tb, "@opencode/cli@2.2.5", "opencode")
}

// OpenCodeV1 returns the path of OpenCode 1.19.5.
func OpenCodeV1(tb testing.TB) string {
	tb.Helper()
	return Bin(tb, "opencode-ai@1.19.5", "opencode")
}

// Claude returns the path of Claude Code 2.1.358.
func Claude(tb testing.TB) string {
	tb.Helper()
	return Bin(tb, "@anthropic-ai/claude-code@2.1.358", "claude")
}

// Codex returns the path of Codex 0.177.3.
func Codex(tb testing.TB) string {
	tb.Helper()
	return Bin(tb, "@openai/codex@0.177.3", "codex")
}

// Node returns the path of a Node of 22.19 or later: the one on PATH, or else conda-forge's, through micromamba.
func Node(tb testing.TB) string {
	tb.Helper()
	if path := recentNode(); path != "" {
		return path
	}
	const spec = "nodejs>=24"
	dir := cached(tb, "node", spec, func(ctx context.Context, dir string) error {
		return explain(exec.CommandContext(ctx, "micromamba", "create", "-y",
			"-p", filepath.Join(dir, "env"), "-c", "conda-forge", spec))
	})
	return filepath.Join(dir, "env", "bin", "node")
}

var recentNode = sync.OnceValue(func() string {
	path, _ := exec.LookPath("node")
	version, _ := exec.Command(path, "--version").Output()
	var major, minor int
	_, err := fmt.Sscanf(string(version), "v%d.%d", &major, &minor)
	if err == nil && (major >= 24 || major == 22 && minor >= 19) {
		return path
	}
	return ""
})

var built struct {
	sync.Mutex
	path string
}

// Lore returns the path of this checkout's lore command, built once for the test process.
func Lore(tb testing.TB) string {
	tb.Helper()
	built.Lock()
	defer built.Unlock()
	if built.path == "" {
		root := shared.Checkout(tb)
		// One folder for each checkout: Go leaves a binary alone when it is up to date, and renames a new one into
		// place.
		dir := cached(tb, "lore", root, func(context.Context, string) error { return nil })
		cmd := exec.CommandContext(tb.Context(), "go", "build", "-buildvcs=false", "-o", dir, "./cmd/lore")
		cmd.Dir = root
		check(tb, explain(cmd))
		built.path = filepath.Join(dir, "lore")
	}
	return built.path
}
