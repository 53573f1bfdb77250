package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/lsp"
)

type object = map[string]any

type span struct{ Start, End struct{ Line, Character int } }

func (s span) String() string {
	return fmt.Sprintf("%d:%d-%d:%d", s.Start.Line, s.Start.Character, s.End.Line, s.End.Character)
}

type diagnostic struct {
	Code               string
	Range              span
	RelatedInformation []struct{ Location struct{ URI string } }
}

// An editor talks to a server for a project of its own.
type editor struct {
	t        *testing.T
	root     string
	raw      io.Writer
	stream   jsonrpc2.Stream
	incoming chan jsonrpc2.Message
	shown    map[string][]diagnostic // By URI.
}

func newEditor(t *testing.T, files map[string]string) *editor {
	t.Parallel()
	near, far := net.Pipe()
	e := &editor{
		t: t, root: host.RealPath(t.TempDir()), raw: near, stream: jsonrpc2.NewHeaderStream(near),
		incoming: make(chan jsonrpc2.Message, 100), shown: map[string][]diagnostic{},
	}
	e.save(".lore.yaml", "root: true\n")
	for name, text := range files {
		e.save(name, text)
	}
	server := lsp.Server{Open: func(dir string) (*workspace.Workspace, error) {
		return workspace.Open(host.Env{Dir: e.root}, dir, workspace.Options{Agent: "all"})
	}}
	ended := make(chan error)
	go func() { ended <- server.Serve(context.Background(), far, far) }()
	go func() {
		for {
			message, _, err := e.stream.Read(context.Background())
			if err != nil {
				return
			}
			data, _ := jsonrpc2.EncodeMessage(message) // The next read takes over its memory.
			message, _ = jsonrpc2.DecodeMessage(data)
			e.incoming <- message
		}
	}()
	t.Cleanup(func() {
		e.check(near.Close())
		e.check(<-ended)
	})
	return e
}

func (e *editor) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) uri(name string) string { return string(uri.File(filepath.Join(e.root, name))) }

func (e *editor) save(name, text string) {
	e.check(os.MkdirAll(filepath.Dir(filepath.Join(e.root, name)), 0o755))
	e.check(os.WriteFile(filepath.Join(e.root, name), []byte(text), 0o644))
}

func (e *editor) send(body string) {
	_, err := fmt.Fprintf(e.raw, "Content-Length: %d\r\n\r\n%s", len(body), body)
	e.check(err)
}

func (e *editor) tell(message object) {
	message["jsonrpc"] = "2.0"
	data, err := json.Marshal(message)
	e.check(err)
	e.send(string(data))
}

func (e *editor) open(name, text string) {
	e.tell(object{
		"method": "textDocument/didOpen",
		"params": object{"textDocument": object{"uri": e.uri(name), "text": text}},
	})
}

func (e *editor) edit(name, text string) {
	e.tell(object{"method": "textDocument/didChange", "params": object{
		"textDocument": object{"uri": e.uri(name)}, "contentChanges": []object{{"text": text}},
	}})
}

// next takes in one message, and returns it if it is an answer.
func (e *editor) next() *jsonrpc2.Response {
	e.t.Helper()
	select {
	case message := <-e.incoming:
		if note, ok := message.(*jsonrpc2.Notification); ok {
			var params struct {
				URI         string
				Diagnostics []diagnostic
			}
			e.check(json.Unmarshal(note.Params(), &params))
			e.shown[params.URI] = params.Diagnostics
		}
		response, _ := message.(*jsonrpc2.Response)
		return response
	case <-time.After(time.Minute):
		e.t.Fatalf("the server says nothing more; it has shown %v", e.shown)
		return nil
	}
}

// ask returns the JSON of the answer to a request about a position.
func (e *editor) ask(method, name string, line, character int) string {
	at := object{"line": line, "character": character}
	e.tell(object{"id": 1, "method": "textDocument/" + method, "params": object{
		"textDocument": object{"uri": e.uri(name)}, "position": at, "range": object{"start": at, "end": at},
	}})
	for {
		if response := e.next(); response != nil {
			e.check(response.Err())
			return string(response.Result())
		}
	}
}

// await waits until a file has some number of diagnostics.
func (e *editor) await(name string, count int) []diagnostic {
	e.t.Helper()
	for len(e.shown[e.uri(name)]) != count {
		e.next()
	}
	return e.shown[e.uri(name)]
}

func (e *editor) want(got string, parts ...string) {
	e.t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			e.t.Errorf("%s lacks %s", got, part)
		}
	}
}

func TestAnUnsavedEditUpdatesBothSides(t *testing.T) {
	e := newEditor(t, map[string]string{"AGENTS.md": "Use pnpm.\n", "web/AGENTS.md": "Be brief.\n"})
	e.open("web/AGENTS.md", "Be brief.\n")
	for _, text := range []string{"Use", "Use ya", "# Web\r\n\r\n😀 潮汐。 Be brief. Use yarn.\r\n"} {
		e.edit("web/AGENTS.md", text)
	}
	d := e.await("web/AGENTS.md", 1)[0]
	if d.Code != "choice" || d.Range.String() != "2:17-2:26" ||
		d.RelatedInformation[0].Location.URI != e.uri("AGENTS.md") {
		t.Errorf("got %+v", d)
	}
	e.await("AGENTS.md", 1)
	e.want(e.ask("codeAction", "web/AGENTS.md", 2, 0), "Ignore this statement", `"character":26`)

	e.edit("web/AGENTS.md", "Use yarn. <!-- lore-ignore -->\n")
	e.await("AGENTS.md", 0)
	e.await("web/AGENTS.md", 0)
}

func TestAChangeOnTheDiskIsNoticed(t *testing.T) {
	const text = "Totals are in `src/cart.ts`.\n"
	e := newEditor(t, map[string]string{"AGENTS.md": text, "src/main.ts": ""})
	e.open("AGENTS.md", text)
	e.await("AGENTS.md", 1)
	e.save("src/cart.ts", "")
	e.await("AGENTS.md", 0)
}

func TestAHeadingThatGoesBreaksTheLinkInAnotherFile(t *testing.T) {
	e := newEditor(t,
		map[string]string{"AGENTS.md": "See [the steps](docs/a.md#steps).\n", "docs/a.md": "# Steps\n\nTag it.\n"})
	e.open("docs/a.md", "# Steps\n\nTag it.\n")
	e.ask("hover", "docs/a.md", 0, 0)
	e.edit("docs/a.md", "# Order\n\nTag it.\n")
	e.await("AGENTS.md", 1)
}

func TestFixesHoverAndDefinition(t *testing.T) {
	text := "# Shop\n\n## Docs\n\n😀 Read `docs/SETUP.md`, [the steps](docs/setup.md#top) and `src/a.go:7`.\n\n## " +
		"Style\n\nUse tabs.\n"
	e := newEditor(t, map[string]string{
		"AGENTS.md": text, "docs/setup.md": "", "src/a.go": strings.Repeat("\n", 9), "CLAUDE.md": "@AGENTS.md\n",
		"api/AGENTS.md": "Be brief.\n",
	})
	for name, text := range map[string]string{"AGENTS.md": text, "CLAUDE.md": "@AGENTS.md\n",
		"api/AGENTS.md": "Be brief.\n"} {
		e.open(name, text)
	}
	e.want(e.ask("codeAction", "AGENTS.md", 4, 0), `"newText":"docs/setup.md"`, `"start":{"line":4,"character":9}`)
	e.want(e.ask("codeAction", "api/AGENTS.md", 0, 0), `"kind":"create"`, e.uri("api/CLAUDE.md"))
	e.want(e.ask("hover", "AGENTS.md", 6, 1), "About 5 tokens", "Claude Code", "Codex's cap", "left")
	e.want(e.ask("hover", "AGENTS.md", 0, 1), "About 30 tokens, of the file's 30")
	e.want(e.ask("hover", "AGENTS.md", 8, 1), "null")
	e.want(e.ask("definition", "AGENTS.md", 4, 28), e.uri("docs/setup.md"))
	e.want(e.ask("definition", "AGENTS.md", 4, 63), e.uri("src/a.go"), `"line":6`)
	e.want(e.ask("definition", "CLAUDE.md", 0, 3), e.uri("AGENTS.md"))
}

func TestItOutlivesBadMessagesAndIsSilentOnOtherFiles(t *testing.T) {
	e := newEditor(t, map[string]string{"AGENTS.md": "Use pnpm.\n", "NOTES.md": ""})
	for _, body := range []string{"{not json", "[]",
		`{"jsonrpc":"2.0","id":1,"method":"textDocument/hover","params":7}`, `{"jsonrpc":"2.0","id":1,"method":"x"}`} {
		if e.send(body); e.next().Err() == nil {
			t.Errorf("%s got no error", body)
		}
	}
	e.open("NOTES.md", "# Notes\n\nUse yarn. See [it](gone.md).\n")
	e.open("main.go", "Use yarn.\n")
	e.want(e.ask("hover", "NOTES.md", 0, 0), "null")
	e.want(e.ask("codeAction", "main.go", 0, 0), "[]")
	if len(e.shown) > 0 {
		t.Errorf("it has shown %v", e.shown)
	}
}
