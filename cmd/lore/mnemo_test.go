package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
)

// TestMnemo runs the same scripts against the stand-in in both dialects, and against the program in MNEMO_BIN.
func TestMnemo(t *testing.T) {
	standIn, err := exec.LookPath("mnemo")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ program, dialect string }{
		"0.x": {standIn, "0"}, "2.x": {standIn, "2"}, "real": {os.Getenv("MNEMO_BIN"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			if c.program == "" {
				t.Skip("set MNEMO_BIN to test against the real mnemo")
			}
			runScripts(t, "mnemo", func(p *testscript.Params) {
				setup := p.Setup
				p.Setup = func(env *testscript.Env) error {
					env.Vars = append(env.Vars, "MNEMO_BIN="+c.program, "MNEMO_DIALECT="+c.dialect)
					return setup(env)
				}
				p.Cmds["held"], p.Cmds["as-user"] = cmdHeld, cmdAsUser
			})
		})
	}
}

type heldObservation struct {
	ID                int
	Ref, Title, Scope string
	Revisions         int    `json:"revision_count"`
	DeletedAt         string `json:"deleted_at"`
	IsDeleted         bool   `json:"is_deleted"`
}

func liveObservations(ts *testscript.TestScript) []heldObservation {
	ts.Check(ts.Exec(ts.Getenv("MNEMO_BIN"), "export", ts.MkAbs("held.json")))
	var doc struct{ Observations []heldObservation }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("held.json")), &doc))
	return slices.DeleteFunc(doc.Observations, func(o heldObservation) bool { return o.IsDeleted || o.DeletedAt != "" })
}

// cmdHeld is "held TITLE:REVISION...", which checks mnemo's live observations and leaves its export in held.json.
func cmdHeld(ts *testscript.TestScript, _ bool, want []string) {
	var got []string
	for _, o := range liveObservations(ts) {
		got = append(got, fmt.Sprintf("%s:%d", o.Title, o.Revisions))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		ts.Fatalf("mnemo holds %q", got)
	}
}

// cmdAsUser is "as-user TOOL TITLE [KEY=VALUE]...", which changes an observation as its user would.
func cmdAsUser(ts *testscript.TestScript, _ bool, args []string) {
	held := liveObservations(ts)
	o := held[slices.IndexFunc(held, func(o heldObservation) bool { return o.Title == args[1] })]
	arguments := map[string]any{"id": o.ID, "ref": o.Ref}
	for _, arg := range args[2:] {
		key, value, _ := strings.Cut(arg, "=")
		arguments[key] = value
	}
	server := exec.Command(ts.Getenv("MNEMO_BIN"), "mcp", "--tools=agent,admin")
	server.Env = []string{
		"HOME=" + ts.Getenv("HOME"), "MNEMO_DIALECT=" + ts.Getenv("MNEMO_DIALECT"), "GORACE=" + ts.Getenv("GORACE"),
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "user"},
		nil).Connect(context.Background(), &mcp.CommandTransport{Command: server}, nil)
	ts.Check(err)
	defer session.Close()
	result, err := session.CallTool(context.Background(), &mcp.CallToolParams{Name: args[0], Arguments: arguments})
	if ts.Check(err); result.IsError {
		ts.Fatalf("%s failed: %v", args[0], result.Content[0])
	}
}
