package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lore/lore/internal/memory/mnemo/mnemotest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lore": main, "mnemo": mnemotest.Main})
}

// runScripts runs testdata/<topic>/*.txtar. Each script has an empty home in $WORK/home, a git identity, the
// repository's fixtures in $FIXTURES, and the commands "exits" and "json". An adjust function may add to the params.
func runScripts(t *testing.T, topic string, adjust ...func(*testscript.Params)) {
	t.Helper()
	t.Parallel()
	fixtures, err := filepath.Abs("../../fixtures")
	if err != nil {
		t.Fatal(err)
	}
	params := testscript.Params{
		Dir:                 filepath.Join("testdata", topic),
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("LORE_UPDATE_SCRIPTS") != "",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": cmdExits, "json": cmdJSON, "slug": cmdSlug,
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"HOME="+filepath.Join(env.WorkDir, "home"), "FIXTURES="+fixtures, "GIT_CONFIG_NOSYSTEM=1",
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
				"GORACE=atexit_sleep_ms=0")
			return os.MkdirAll(env.Getenv("HOME"), 0o755)
		},
	}
	for _, f := range adjust {
		f(&params)
	}
	testscript.Run(t, params)
}

// cmdExits is "exits CODE PROGRAM ARG...": exec, with an exact exit code.
func cmdExits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// cmdSlug is "slug VARIABLE PATH", which keeps the name that Claude Code gives to a path.
func cmdSlug(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(args[1], "-"))
}

// cmdJSON is "json PATH WANT", which checks the last standard output. PATH is keys and indexes joined by dots; "#", in
// quotes, is a list's length, and "*" goes through a list and joins the results with spaces.
func cmdJSON(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: json PATH WANT")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	got, err := pick(value, strings.Split(args[0], "."))
	ts.Check(err)
	if (got == args[1]) == negated {
		ts.Fatalf("%s is %q", args[0], got)
	}
}

func pick(value any, path []string) (string, error) {
	if len(path) == 0 {
		if text, ok := value.(string); ok {
			return text, nil
		}
		text, err := json.Marshal(value)
		return string(text), err
	}
	step, rest := path[0], path[1:]
	switch value := value.(type) {
	case map[string]any:
		if child, ok := value[step]; ok {
			return pick(child, rest)
		}
	case []any:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(value) {
			return pick(value[i], rest)
		}
		switch step {
		case "#":
			return strconv.Itoa(len(value)), nil
		case "*":
			parts := make([]string, len(value))
			for i, child := range value {
				var err error
				if parts[i], err = pick(child, rest); err != nil {
					return "", err
				}
			}
			return strings.Join(parts, " "), nil
		}
	}
	return "", fmt.Errorf("no %q in %v", step, value)
}
