package mcpconfig

import (
	"encoding/json"
	"testing"

	"github.com/lore/lore/internal/base/jsonc"
)

func parse(t *testing.T, text string) *jsonc.Node {
	t.Helper()
	doc, err := jsonc.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Root
}

func compact(node *jsonc.Node) string {
	data, _ := json.Marshal(node.Value())
	return string(data)
}

func TestCutLeavesAllButServers(t *testing.T) {
	for _, c := range []struct{ before, names, after string }{
		{`{"mcp": {"a": {"type": "local"}, "servers": {"b": {"type": "remote"}}}, "x": 1}`, "ab", `{"x":1}`},
		{
			`{"mcp": {"timeout": {"catalog": 1}, "off": {"enabled": false}, "servers": {}}}`,
			"", `{"mcp":{"off":{"enabled":false},"timeout":{"catalog":1}}}`,
		},
		{`{"mcp": {"servers": {"type": "local"}}}`, "servers", `{}`},
		{`{"mcp": 3}`, "", `{"mcp":3}`},
	} {
		root, names := parse(t, c.before), ""
		for _, server := range Cut(root) {
			names += server.Key
		}
		if names != c.names || compact(root) != c.after {
			t.Errorf("%s: cut %q, and left %s", c.before, names, compact(root))
		}
	}
}

func TestInRespellsEveryField(t *testing.T) {
	const (
		legacy = `{"enabled":false,"oauth":{"clientId":"a","scope":"s"},"timeout":5,"type":"remote"}`
		v2     = `{"disabled":true,"oauth":{"client_id":"a","scope":"s"},"timeout":{"catalog":5,"execution":5,"startup":5},"type":"remote"}`
	)
	if got := compact(Server{parse(t, legacy), Legacy}.In(V2).Node); got != v2 {
		t.Errorf("got %s", got)
	}
	if got := compact(Server{parse(t, v2), V2}.In(Legacy).Node); got != legacy {
		t.Errorf("got %s", got)
	}
}
