package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// The scripts have no OpenCode. They export from $WORK/old, and import into their own home, whose config is in $NEW.
func TestArchive(t *testing.T) {
	runScripts(t, "archive", func(params *testscript.Params) {
		setup := params.Setup
		params.Setup = func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "OPENCODE_BIN=./absent",
				"OLD="+env.WorkDir+"/old/.config/opencode", "NEW="+env.WorkDir+"/home/.config/opencode")
			return setup(env)
		}
		params.Cmds["mode"], params.Cmds["expand"] = cmdMode, cmdExpand
	})
}

// cmdExpand is "expand FILE...", which puts the script's folder in the place of each $WORK in the files.
func cmdExpand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text := strings.ReplaceAll(ts.ReadFile(file), "$WORK", ts.Getenv("WORK"))
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o644))
	}
}

// cmdMode is "mode OCTAL FILE", which checks a file's permissions.
func cmdMode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[1]))
	ts.Check(err)
	if got := fmt.Sprintf("%o", info.Mode().Perm()); got != args[0] {
		ts.Fatalf("the mode is %s", got)
	}
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"30d": "2026-03-01T12:00:00Z", "2h": "2026-03-31T10:00:00Z", "1w": "2026-03-24T12:00:00Z",
		"2026-01-31": "2026-01-31T00:00:00Z", "2026-01-31T10:00:00+02:00": "2026-01-31T08:00:00Z",
		"30": "", "-1d": "", "d": "", "2026-02-30": "",
	} {
		got, err := parseSince(text, now)
		if (err != nil) != (want == "") || err == nil && got.UTC().Format(time.RFC3339) != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
