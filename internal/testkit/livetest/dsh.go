package livetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

// dshManifest pins DSH's plugin loader: with the newer ones that its ranges allow, DSH stops at start-up.
const dshManifest = `{"private":true,"dependencies":{"@deepseek-ai/dsh":"0.1.0-rc.8"},"pnpm":{"overrides":{
"@deepseek-ai/cordis":"4.0.1","@deepseek-ai/cordis-plugin-loader":"1.0.2","@deepseek-ai/cordis-plugin-hmr":"1.0.16",
"@deepseek-ai/cordis-plugin-include":"1.0.6","@deepseek-ai/cordis-plugin-timer":"1.1.3","@deepseek-ai/cordis-plugin-group":"1.0.1"}}}`

// DSH returns the folder whose node_modules holds DeepSeek Harness 0.1.0-rc.8.
func DSH(tb testing.TB) string {
	tb.Helper()
	return Install(tb, "dsh", dshManifest, "npx", "--yes", "pnpm@10", "install", "--config.node-linker=hoisted")
}

// A DSHServer is a running "dsh web".
type DSHServer struct {
	*Process
	URL string
}

// ServeDSH starts DeepSeek Harness on env's home and a free port, with the mock as its model, and waits until it
// answers. It stops when the test ends.
func ServeDSH(tb testing.TB, env host.Env, model *Model) *DSHServer {
	tb.Helper()
	env = WithNode(tb, env).With("DSH_TELEMETRY_MODE=DISABLED",
		"DEEPSEEK_API_KEY="+password, "DEEPSEEK_BASE_URL="+model.URL)
	command, port := filepath.Join(DSH(tb), "node_modules", ".bin", "dsh"), strconv.Itoa(FreePort(tb))
	s := &DSHServer{Start(tb, env, command, "web", "--port", port, "--no-open"), "http://127.0.0.1:" + port}
	s.Until(tb, "DSH to listen", func() bool { return s.Try(tb, "workspace.list", object{}, nil) == nil })
	return s
}

// Call calls a method, such as "session.list", and decodes its value into result, which may be nil. An error fails the
// test.
func (s *DSHServer) Call(tb testing.TB, method string, payload map[string]any, result any) {
	tb.Helper()
	check(tb, s.Try(tb, method, payload, result))
}

// Try is Call with an error.
func (s *DSHServer) Try(tb testing.TB, method string, payload map[string]any, result any) error {
	tb.Helper()
	var answer struct {
		Result struct {
			OK           bool
			Value, Error json.RawMessage
		}
	}
	request := object{"type": "client-request", "rpcId": "1", "method": method, "payload": payload}
	switch err := callJSON(tb, http.MethodPost, s.URL+"/api/"+method, request, &answer); {
	case err != nil:
		return err
	case !answer.Result.OK:
		return fmt.Errorf("%s: %s", method, answer.Result.Error)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Result.Value, result)
}
