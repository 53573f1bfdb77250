package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lore/lore/internal/opencode/dsh/convert"
	"github.com/lore/lore/internal/opencode/dsh/dshtest"
)

func TestSessions(t *testing.T) {
	runScripts(t, "sessions", func(p *testscript.Params) {
		p.Cmds["opencode"], p.Cmds["dsh"] = cmdOpenCodeDB, cmdDSH
		setup := p.Setup
		p.Setup = func(env *testscript.Env) error {
			env.Values[dshKey{}] = new([]*dshtest.DSH)
			return setup(env)
		}
	})
}

// cmdOpenCodeDB changes OpenCode's database: "opencode load FIXTURE", "opencode turn SESSION N" or "opencode sql SQL".
func cmdOpenCodeDB(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("HOME"), ".local", "share", "opencode")
	ts.Check(os.MkdirAll(dir, 0o755))
	statements := args[1]
	switch args[0] {
	case "load":
		statements = ts.ReadFile(filepath.Join(ts.Getenv("FIXTURES"), "sessions", args[1]+".sql"))
	case "turn":
		n, err := strconv.Atoi(args[2])
		ts.Check(err)
		statements = dshtest.Turn(args[1], n, "ok")
	}
	ts.Check(dshtest.Try(filepath.Join(dir, "opencode.db"), statements))
}

type dshKey struct{}

// cmdDSH stands in for a DSH with the plugin: "dsh start FORMAT", "dsh kill", or "dsh log SESSION", which prints a log.
func cmdDSH(ts *testscript.TestScript, _ bool, args []string) {
	started := ts.Value(dshKey{}).(*[]*dshtest.DSH)
	switch args[0] {
	case "start":
		format, err := strconv.Atoi(args[1])
		ts.Check(err)
		d, err := dshtest.Start(filepath.Join(ts.Getenv("HOME"), ".dsh"), format)
		ts.Check(err)
		ts.Defer(d.Stop)
		*started = append(*started, d)
	case "kill":
		for _, d := range *started {
			d.Stop()
		}
	case "log":
		log := (*started)[0].Log(convert.SessionID(args[1]))
		for _, entry := range append([]map[string]any{log.Header}, log.Events...) {
			line, err := json.Marshal(entry)
			ts.Check(err)
			fmt.Fprintf(ts.Stdout(), "%s\n", line)
		}
	}
}
