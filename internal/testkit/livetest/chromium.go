package livetest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// chromiumLauncher starts the unpacked browser with the libraries that were unpacked beside it.
const chromiumLauncher = `#!/bin/sh
lib="$(dirname "$0")/usr/lib"
for dir in "$lib"/*-linux-gnu "$lib"/*-linux-gnu/pulseaudio; do
  export LD_LIBRARY_PATH="$dir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$lib/chromium/chromium-headless-shell" "$@"
`

// Chromium returns the path of a Chromium: the one on PATH, or else Debian's headless build. That one is unpacked into
// the cache, which needs no root and leaves the system's packages alone. Debian keeps no old version to pin.
func Chromium(tb testing.TB) string {
	tb.Helper()
	const pkg = "chromium-headless-shell"
	for _, name := range []string{pkg, "chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	dir := cached(tb, "chromium", pkg+chromiumLauncher, func(ctx context.Context, dir string) error {
		if err := unpackDebian(ctx, dir, pkg); err != nil {
			return errors.Join(err, errors.New("outside Debian, put chromium on PATH"))
		}
		return os.WriteFile(filepath.Join(dir, "chromium"), []byte(chromiumLauncher), 0o755)
	})
	return filepath.Join(dir, "chromium")
}

// unpackDebian unpacks a package into dir, with those of its dependencies that the system lacks.
func unpackDebian(ctx context.Context, dir, pkg string) error {
	state := filepath.Join(dir, "apt")
	defer os.RemoveAll(state)
	lists, archives := filepath.Join(state, "lists"), filepath.Join(state, "archives")
	for _, folder := range []string{lists, archives} {
		if err := os.MkdirAll(filepath.Join(folder, "partial"), 0o755); err != nil {
			return err
		}
	}
	private := []string{"-o", "Dir::State::Lists=" + lists, "-o", "Dir::Cache=" + state, "-o", "Debug::NoLocking=1"}
	for _, step := range [][]string{{"update"}, {"install", "-y", "--download-only", "--no-install-recommends", pkg}} {
		if err := explain(exec.CommandContext(ctx, "apt-get", slices.Concat(private, step)...)); err != nil {
			return err
		}
	}
	files, err := filepath.Glob(filepath.Join(archives, "*.deb"))
	for _, file := range files {
		err = errors.Join(err, explain(exec.CommandContext(ctx, "dpkg-deb", "--extract", file, dir)))
	}
	return err
}
