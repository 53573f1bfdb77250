// Package livetest runs real programs for the tests that have the build tag "live":
//
//	go test -tags live -run Live ./...
//
// It installs pinned versions on first use, into lore/live in the user's cache directory, and gives a test a scratch
// home ([Home]) and a scripted model on loopback ([NewModel]), so that nothing but an install reaches the network.
// An install that fails, fails the test. npm must be on PATH.
package livetest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

const installLimit = 15 * time.Minute

// NPM installs packages, each given as name@version, and returns the folder that holds their node_modules. Their
// install scripts run, with [Node].
func NPM(tb testing.TB, packages ...string) string {
	tb.Helper()
	return Install(tb, packages[0], "{}", append([]string{"npm", "install", "--no-audit", "--no-fund"}, packages...)...)
}

// Bin installs one npm package, given as name@version, and returns the path of one of its commands. A command that is
// a script needs [Node] on its PATH: see [WithNode].
func Bin(tb testing.TB, pkg, command string) string {
	tb.Helper()
	return filepath.Join(NPM(tb, pkg), "node_modules", ".bin", command)
}

// Install runs a package manager's command beside a package.json that holds manifest, once for all tests and runs,
// and returns that folder. The name only makes the folder easy to recognise.
func Install(tb testing.TB, name, manifest string, command ...string) string {
	tb.Helper()
	path := filepath.Dir(Node(tb)) + string(filepath.ListSeparator) + os.Getenv("PATH")
	return cached(tb, name, manifest+strings.Join(command, " "), func(ctx context.Context, dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "package.json"), []byte(manifest), 0o644); err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, command[0], command[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+path)
		return explain(cmd)
	})
}

// cached returns the folder that fill made for a recipe. Installed programs may remember their own path, so the
// folder is filled in place, under a lock, and counts only once its stamp is written.
func cached(tb testing.TB, name, recipe string, fill func(ctx context.Context, dir string) error) string {
	tb.Helper()
	sum := sha256.Sum256([]byte(recipe))
	dir := filepath.Join(cacheDir(tb),
		fmt.Sprintf("%s-%x", strings.NewReplacer("@", "_", "/", "_").Replace(name), sum[:4]))
	stamp := dir + ".done"

	ctx, cancel := context.WithTimeout(tb.Context(), installLimit)
	defer cancel()
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		tb.Fatalf("waiting for another install of %s: %v", name, err)
	}
	defer lock.Close()
	if exists(stamp) && exists(dir) {
		return dir
	}
	tb.Logf("installing %s into %s", name, dir)
	check(tb, os.RemoveAll(stamp))
	check(tb, os.RemoveAll(dir))
	check(tb, os.Mkdir(dir, 0o755))
	if err := fill(ctx, dir); err != nil {
		tb.Fatalf("installing %s: %v", name, err)
	}
	check(tb, os.WriteFile(stamp, nil, 0o644))
	return dir
}

func cacheDir(tb testing.TB) string {
	tb.Helper()
	base, err := os.UserCacheDir()
	check(tb, err)
	dir := filepath.Join(base, "lore", "live")
	check(tb, os.MkdirAll(dir, 0o755))
	return dir
}

// explain runs a command, and puts its output into the error.
func explain(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
