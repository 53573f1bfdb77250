package main

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
)

// The release build runs TestManual with this flag, which keeps the generator out of lore itself.
var manualDir = flag.String("manual", "", "keep the man pages and shell completions in `DIR`")

func quietRoot() *cobra.Command {
	out := term.NewWriter(io.Discard, host.Env{})
	return newRootCommand(&app{stdout: out, stderr: out})
}

func TestManual(t *testing.T) {
	dir, root := cmp.Or(*manualDir, t.TempDir()), quietRoot()
	root.DisableAutoGenTag = true
	man, completions := filepath.Join(dir, "man"), filepath.Join(dir, "completions")
	err := errors.Join(
		os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Source: "lore", Manual: "lore manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "lore.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_lore")),
		root.GenFishCompletionFile(filepath.Join(completions, "lore.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "lore.ps1")),
	)
	if err != nil {
		t.Fatal(err)
	}
	if page, _ := os.ReadFile(filepath.Join(man, "lore-search.1")); !strings.Contains(string(page), "--limit") {
		t.Errorf("the page for search is %q", page)
	}
}

func TestEveryCommandHasHelpThatFits(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if cmd.Example == "" || !strings.Contains(cmd.Long, "Exit codes") {
			t.Errorf("%s lacks an example or its exit codes", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Long + "\n" + cmd.UsageString()) {
			if term.Width(strings.TrimSuffix(line, "\n")) > 80 {
				t.Errorf("%s: wider than 80 columns: %s", cmd.CommandPath(), line)
			}
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(quietRoot())
}
