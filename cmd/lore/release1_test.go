//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lore/lore/internal/opencode/dsh/dshtest"
)

// These tests look at lore from outside, as a user's script does, and check that it still has everything in the lists
// in fixtures/release1. The same code wrote those lists by looking at release 1.
var release1 = flag.String("release1", "", "write the lists in fixtures/release1 from this `PROGRAM`, a release 1")

// A surface is a set of things that a script can rely on, each as one line of text.
type surface map[string]bool

func (s surface) add(words ...string) { s[strings.Join(words, " ")] = true }

// addKeys adds the path and the type of every value in a decoded JSON value.
func (s surface) addKeys(label, path string, value any) {
	kind := "null"
	switch value := value.(type) {
	case map[string]any:
		kind = "object"
		for key, child := range value {
			s.addKeys(label, path+"."+key, child)
		}
	case []any:
		kind = "list"
		for _, child := range value {
			s.addKeys(label, path+"[]", child)
		}
	case string:
		kind = "string"
	case float64:
		kind = "number"
	case bool:
		kind = "boolean"
	}
	if path != "" {
		s.add(label+":", path, kind)
	}
}

// mustHaveAllOf fails the test for each line of a list that the surface lacks. The surface may have more.
func (s surface) mustHaveAllOf(t *testing.T, list string) {
	t.Helper()
	path := filepath.Join("../../fixtures/release1", list)
	if *release1 != "" {
		text := strings.Join(slices.Sorted(maps.Keys(s)), "\n") + "\n"
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
		if !s[line] {
			t.Errorf("release 1 has this, and this build does not: %s", line)
		}
	}
}

func programUnderTest() string { return cmp.Or(*release1, "lore") }

func TestRelease1CommandsAndFlags(t *testing.T) {
	t.Parallel()
	w, found := newWorkplace(t), surface{}
	output := func(command []string, last string) string {
		out, err := w.Command(t.Context(), programUnderTest(), append(slices.Clone(command), last)...).Output()
		w.check(err)
		return string(out)
	}
	flagLine := regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S)?`)
	subcommandLine := regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`)
	var visit func(command []string)
	visit = func(command []string) {
		name := strings.Join(append([]string{"lore"}, command...), " ")
		found.add(name)
		_, usage, _ := strings.Cut(output(command, "--help"), "\nUsage:")
		for _, match := range flagLine.FindAllStringSubmatch(usage, -1) {
			short, long, takesValue := match[1], match[2], match[3] != ""
			if takesValue {
				long += " VALUE"
			}
			found.add(name, long)
			if short != "" {
				found.add(name, short, "is", long)
			}
		}
		for _, match := range subcommandLine.FindAllStringSubmatch(usage, -1) {
			visit(append(slices.Clone(command), match[1]))
		}
	}
	visit(nil)
	found.mustHaveAllOf(t, "commands.txt")
}

func lastOutput(ts *testscript.TestScript) (value any) {
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	return value
}

// TestRelease1JSON runs a script with two more commands. "record LABEL" notes the keys of the last standard output, and
// "pick VARIABLE PATH" keeps one of its values.
func TestRelease1JSON(t *testing.T) {
	found := surface{}
	t.Cleanup(func() { // The script runs after this function has returned.
		if !t.Failed() {
			found.mustHaveAllOf(t, "json.txt")
		}
	})
	runScripts(t, "release1", func(p *testscript.Params) {
		p.Cmds["opencode"], p.Cmds["dsh"], p.Cmds["as-user"] = cmdOpenCodeDB, cmdDSH, cmdAsUser
		p.Cmds["record"] = func(ts *testscript.TestScript, _ bool, label []string) {
			found.addKeys(strings.Join(label, " "), "", lastOutput(ts))
		}
		p.Cmds["pick"] = func(ts *testscript.TestScript, _ bool, args []string) {
			value, err := pick(lastOutput(ts), strings.Split(args[1], "."))
			ts.Check(err)
			ts.Setenv(args[0], value)
		}
		setup := p.Setup
		p.Setup = func(env *testscript.Env) error {
			env.Values[dshKey{}] = new([]*dshtest.DSH)
			env.Setenv("LORE", programUnderTest())
			return setup(env)
		}
	})
}

func TestRelease1MCPTools(t *testing.T) {
	t.Parallel()
	w, found := newWorkplace(t), surface{}
	w.check(os.CopyFS(w.Abs("shop"), os.DirFS("../../fixtures/conflicts/project")))
	w.Dir = w.Abs("shop")
	transport := &mcp.CommandTransport{Command: w.Command(t.Context(), programUnderTest(), "mcp")}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(t.Context(), transport, nil)
	w.check(err)
	defer session.Close()

	tools, err := session.ListTools(t.Context(), nil)
	w.check(err)
	for _, tool := range tools.Tools {
		found.add(tool.Name)
		arguments, _ := tool.InputSchema.(map[string]any)["properties"].(map[string]any)
		for name, schema := range arguments {
			found.add(tool.Name, "argument:", name, fmt.Sprint(schema.(map[string]any)["type"]))
		}
	}

	// Each call has only the arguments that release 1 required, so a new required one fails it.
	call := func(tool string, arguments map[string]string) any {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		w.check(err)
		if result.IsError {
			t.Fatalf("%s %v: %+v", tool, arguments, result.Content[0])
		}
		found.addKeys(tool+" result", "", result.StructuredContent)
		return result.StructuredContent
	}
	call("search", map[string]string{"query": "pnpm"})
	call("conflicts", map[string]string{})
	id, err := pick(call("guidance", map[string]string{"path": "web"}), []string{"memories", "0", "id"})
	w.check(err)
	call("memory", map[string]string{"id": id})
	found.mustHaveAllOf(t, "mcp.txt")
}
