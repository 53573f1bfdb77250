//go:build live

package main

import (
	"path/filepath"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
)

func TestLiveNeovimShowsAndFixesFindings(t *testing.T) {
	tools := livetest.Install(t, "neovim", "{}", "micromamba", "create", "--yes", "--quiet", "--prefix", "./env",
		"--override-channels", "--channel", "conda-forge", "nvim=0.12.2")
	env := livetest.OnPath(livetest.Home(t), livetest.Lore(t))
	for name, text := range map[string]string{"AGENTS.md": "Use pnpm.\n", "web/AGENTS.md": "# Web\n",
		"docs/setup.md": ""} {
		livetest.WriteFile(t, filepath.Join(env.Dir, name), text)
	}
	livetest.Run(t, env, "git", "init", "-q")
	script, err := filepath.Abs("testdata/lsp/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}
	got := livetest.Run(t, env, filepath.Join(tools, "env", "bin", "nvim"), "--headless", "--clean", "-n", "-l", script)
	if want := "choice: Use yarn.\nstale: docs/SETUP.md\n😀 Read `docs/setup.md`.\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
