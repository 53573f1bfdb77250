package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestReport(t *testing.T) {
	runScripts(t, "report", func(params *testscript.Params) {
		// "lengthen FILE" adds 1,000 lines of 15 characters to a file.
		params.Cmds["lengthen"] = func(ts *testscript.TestScript, _ bool, args []string) {
			text := ts.ReadFile(args[0]) + strings.Repeat("Walls are red.\n", 1000)
			ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
		}
	})
}
