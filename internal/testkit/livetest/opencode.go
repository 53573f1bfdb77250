package livetest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

const password = "not-a-secret"

// OwnService moves the background service of env's OpenCode 2 to a free port, since the default is the same for every
// home, and stops that service when the test ends. It writes service.json into OpenCode's config folder.
func OwnService(tb testing.TB, env host.Env) {
	tb.Helper()
	opencode := OpenCode(tb)
	Run(tb, env, opencode, "service", "set", "port", strconv.Itoa(FreePort(tb)))
	tb.Cleanup(func() { Try(tb, env, opencode, "service", "stop") })
}

// A Server is a running "opencode serve" of OpenCode 2. One server serves any number of projects.
type Server struct {
	*Process
	URL string
}

// Serve starts OpenCode 2's server on a free port, and waits until it answers. It stops when the test ends.
func Serve(tb testing.TB, env host.Env) *Server {
	tb.Helper()
	opencode, port := OpenCode(tb), strconv.Itoa(FreePort(tb))
	s := &Server{
		Process: Start(tb, env.With("OPENCODE_PASSWORD="+password), opencode,
			"serve", "--hostname", "127.0.0.1", "--port", port, "--print-logs"),
		URL: "http://127.0.0.1:" + port,
	}
	s.Until(tb, "OpenCode to listen", func() bool { return s.Try(tb, http.MethodGet, "info", nil, nil) == nil })
	return s
}

// Location returns the query that names a project's folder, as in "config?" + Location(dir).
func Location(dir string) string { return "location[directory]=" + url.QueryEscape(dir) }

// Get decodes the answer for a path below /api/ into result. An error fails the test.
func (s *Server) Get(tb testing.TB, path string, result any) {
	tb.Helper()
	check(tb, s.Try(tb, http.MethodGet, path, nil, result))
}

// Post is like Get, and sends body as JSON. The result may be nil.
func (s *Server) Post(tb testing.TB, path string, body, result any) {
	tb.Helper()
	check(tb, s.Try(tb, http.MethodPost, path, body, result))
}

// Try makes any call, and returns an error for an answer that is not a success. Body and result may be nil.
func (s *Server) Try(tb testing.TB, method, path string, body, result any) error {
	tb.Helper()
	return callJSON(tb, method, strings.Replace(s.URL, "//", "//opencode:"+password+"@", 1)+"/api/"+path, body, result)
}

// Load waits until the project in dir has loaded. Before that, the server's answers on permissions are wrong.
func (s *Server) Load(tb testing.TB, dir string) {
	tb.Helper()
	s.Until(tb, "OpenCode to load "+dir, func() bool {
		var agents json.RawMessage // The rule on the browser is the last that OpenCode adds to each agent.
		return s.Try(tb, http.MethodGet, "agent?"+Location(dir), nil, &agents) == nil &&
			strings.Contains(string(agents), `"browser"`)
	})
}

// NewSession loads the project in dir, creates a session there and returns its id. Fields, such as "title" or
// "agent", may be nil.
func (s *Server) NewSession(tb testing.TB, dir string, fields map[string]any) string {
	tb.Helper()
	s.Load(tb, dir)
	body := object{"location": object{"directory": dir}}
	maps.Copy(body, fields)
	var created struct{ Data struct{ ID string } }
	s.Post(tb, "session", body, &created)
	return created.Data.ID
}

// Prompt sends a prompt and waits for the end of its turn, which must ask for no permission.
func (s *Server) Prompt(tb testing.TB, session, text string) {
	tb.Helper()
	var sent struct{ Data struct{ ID string } }
	s.Post(tb, "session/"+session+"/prompt", object{"text": text}, &sent)
	s.Until(tb, "the end of the turn", func() bool {
		var newestFirst struct{ Data []struct{ ID, Type string } }
		s.Get(tb, "session/"+session+"/message?order=desc", &newestFirst)
		for _, message := range newestFirst.Data {
			if message.ID == sent.Data.ID {
				return newestFirst.Data[0].Type == "idle"
			}
		}
		return false
	})
}

func callJSON(tb testing.TB, method, address string, body, result any) error {
	tb.Helper()
	var payload io.Reader
	if body != nil {
		payload = encode(tb, body)
	}
	request, err := http.NewRequest(method, address, payload)
	check(tb, err)
	request.Header.Set("Content-Type", "application/json")
	request.Close = true // A server may close an idle connection just as a POST, which is never retried, reuses it.
	response, err := (&http.Client{Timeout: waitTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %s: %s", method, request.URL.Path, response.Status, data)
	case result == nil:
		return nil
	}
	return json.Unmarshal(data, result)
}
