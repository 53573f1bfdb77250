package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestFiles(t *testing.T)  { runScripts(t, "files", withChainCommands) }
func TestAgents(t *testing.T) { runScripts(t, "agents", withChainCommands) }

func withChainCommands(params *testscript.Params) {
	params.Cmds["loads"], params.Cmds["lines"] = cmdLoads, cmdLines
}

// cmdLoads is "loads PATH...": the last "lore files --json" listed these files, in this order. Paths are relative
// to $WORK, and one that loads for the target starts with "+".
func cmdLoads(ts *testscript.TestScript, _ bool, want []string) {
	var out struct{ Files []listedFile }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &out))
	var got []string
	for _, file := range out.Files {
		name := strings.TrimPrefix(file.Path, filepath.ToSlash(ts.Getenv("WORK"))+"/")
		if file.Loaded != "start" {
			name = "+" + name
		}
		got = append(got, name)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		ts.Fatalf("it loads %s", strings.Join(got, " "))
	}
}

// cmdLines is "lines FILE COUNT TEXT", which writes a file of so many lines of that text.
func cmdLines(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(args[2]+"\n", count)), 0o644))
}
