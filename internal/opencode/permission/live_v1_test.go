//go:build live

package permission

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/testkit/livetest"
)

func TestLiveRowsV1(t *testing.T) { compareRows(t, config.V1, startV1) }

func TestLiveSplitV1(t *testing.T) {
	compareSplits(t, config.V1, startV1(t, row{}, livetest.TempDir(t)))
}

type oracleV1 struct {
	*livetest.Process
	url string
}

func startV1(t *testing.T, r row, top string) oracle {
	port := strconv.Itoa(livetest.FreePort(t))
	env := r.environment(t, top)
	o := oracleV1{
		livetest.Start(t, env, livetest.OpenCodeV1(t), "serve", "--pure", "--hostname", "127.0.0.1", "--port", port),
		"http://127.0.0.1:" + port,
	}
	o.Until(t, "OpenCode to listen", func() bool { return strings.Contains(o.Output(), "listening") })
	return o
}

// send posts a body, or gets if there is none.
func (o oracleV1) send(t *testing.T, dir, path string, body any) []byte {
	t.Helper()
	method, payload := http.MethodGet, ""
	if body != nil {
		method, payload = http.MethodPost, encode(body)
	}
	request, err := http.NewRequestWithContext(t.Context(), method,
		o.url+path+"?directory="+url.QueryEscape(dir), strings.NewReader(payload))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 3 * time.Minute}).Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (o oracleV1) call(t *testing.T, dir, agent string, call livetest.Call) (result outcome) {
	var session struct{ ID, Name string }
	created := o.send(t, dir, "/session", map[string]any{"title": "t"})
	if err := json.Unmarshal(created, &session); strings.HasPrefix(session.Name, "Config") {
		return outcome{}
	} else if err != nil || session.ID == "" {
		t.Fatalf("no session: %s", created)
	}
	prompt := map[string]any{"parts": []any{map[string]any{"type": "text", "text": encode(call)}}}
	if agent != "" {
		prompt["agent"] = agent
	}
	o.send(t, dir, "/session/"+session.ID+"/prompt_async", prompt)
	o.Until(t, "the call's outcome", func() bool {
		var asks []struct {
			SessionID string
			Patterns  []string
		}
		if err := json.Unmarshal(o.send(t, dir, "/permission", nil), &asks); err != nil {
			t.Fatal(err)
		}
		for _, ask := range asks {
			if ask.SessionID == session.ID {
				result = outcome{effect: Ask, asked: ask.Patterns}
				return true
			}
		}
		switch text := string(o.send(t, dir, "/session/"+session.ID+"/message", nil)); {
		case strings.Contains(text, "unavailable tool") || strings.Contains(text, "rule which prevents"):
			result.effect = Deny
		case strings.Contains(text, `"status":"completed"`):
			result.effect = Allow
		case strings.Contains(text, `"status":"error"`):
			t.Fatalf("the call failed: %s", text)
		}
		return result.effect != ""
	})
	return result
}
