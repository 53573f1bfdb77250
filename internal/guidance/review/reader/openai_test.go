package reader

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/base/host"
)

func TestEndpoint(t *testing.T) {
	const key, fine = "key-of-the-test", `200 {"choices": [{"message": {"content": "fine"}}]}`
	for _, c := range []struct {
		replies []string // A status and a body. The last is repeated.
		want    string
		calls   int
	}{
		{[]string{fine}, "fine", 1},
		{[]string{"429 slow down", "503 later", fine}, "fine", 3},
		{[]string{"500 broken"}, "busy or failing", maxAttempts},
		{[]string{"429 quota"}, "busy or failing", 1}, // It asks for an hour.
		{[]string{"401 bad key " + key}, "not logged in", 1},
		{[]string{"400 maximum context length is 10"}, "context is too small", 1},
		{[]string{"307 elsewhere"}, "307", 1},
		{[]string{"200 <html>"}, "no chat completion", 1},
		{[]string{`200 {"choices": [{"finish_reason": "length"}]}`}, "cut off", 1},
		{[]string{`200 {"choices": [{"message": {"refusal": "no"}}]}`}, "refused", 1},
		{[]string{`200 {"choices": [{}], "usage": {"prompt_tokens": 9}}`}, "read only 9 tokens", 1},
	} {
		calls := 0
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			reply := c.replies[min(calls, len(c.replies)-1)]
			if calls++; r.Header.Get("Authorization") != "Bearer "+key || r.URL.Path != "/v1/chat/completions" {
				t.Errorf("the request is %v", r)
			}
			if strings.HasSuffix(reply, "quota") {
				w.Header().Set("Retry-After", "3600")
			}
			var status int
			fmt.Sscan(reply, &status) //nolint:errcheck // Each reply starts with one.
			w.Header().Set("Location", "/other")
			w.WriteHeader(status)
			fmt.Fprint(w, reply[len("200 "):])
		}))
		r, err := OpenAI(host.Env{Vars: []string{"OPENAI_BASE_URL=" + server.URL + "/v1/", "OPENAI_API_KEY=" + key}},
			"m")
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(
			Patient{r, time.Minute, time.Millisecond}.Ask(t.Context(), Question{Text: strings.Repeat("word ", 200)}))
		server.Close()
		if !strings.Contains(got, c.want) || strings.Contains(got, key) || calls != c.calls {
			t.Errorf("%q: got %q after %d calls", c.replies, got, calls)
		}
	}
}
