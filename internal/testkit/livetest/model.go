package livetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

// ModelName is the name under which [Model.OpenCodeConfig] offers the mock.
const ModelName = "mock/m"

type object = map[string]any

// A Reply is what the model answers. Each one reports 100 input tokens and 30 output tokens, 8 of them reasoning.
type Reply struct {
	Reasoning string
	Text      string
	Calls     []Call
}

// A Call is a tool call in a [Reply].
type Call struct {
	Name      string
	Arguments map[string]any
}

// A Request is one request that the model received.
type Request struct {
	Messages []Message
	Tools    []string // The names of the tools on offer. Requests for a title or a summary have none.
	Body     string   // All of it, as JSON.
}

// A Message is one message of a [Request], with its text parts joined by line breaks.
type Message struct{ Role, Text string }

// Last returns the request's last message.
func (r Request) Last() Message { return r.Messages[len(r.Messages)-1] }

// HasRole reports whether a message has the given role. With "tool", it tells that a call has been answered.
func (r Request) HasRole(role string) bool {
	return slices.ContainsFunc(r.Messages, func(m Message) bool { return m.Role == role })
}

// A Model is a mock of the streaming chat-completions API, on loopback.
type Model struct {
	URL string // The base URL, ending in /v1.

	answer   func(Request) Reply
	mutex    sync.Mutex
	requests []Request
	queue    []Reply
}

// NewModel starts a mock that answers with the function's reply, or with "done" if it is nil. The function is called
// for one request at a time, and not on the test's goroutine.
func NewModel(tb testing.TB, answer func(Request) Reply) *Model {
	tb.Helper()
	if answer == nil {
		answer = func(Request) Reply { return Reply{Text: "done"} }
	}
	m := &Model{answer: answer}
	server := httptest.NewServer(http.HandlerFunc(m.serve))
	tb.Cleanup(server.Close)
	m.URL = server.URL + "/v1"
	return m
}

// Script queues replies. They go, in order, to the next requests that offer tools, ahead of the answer function.
func (m *Model) Script(replies ...Reply) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.queue = append(m.queue, replies...)
}

// Requests returns the requests so far, oldest first.
func (m *Model) Requests() []Request {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.requests)
}

// OpenCodeConfig returns a config, for either OpenCode, in which the mock is the model [ModelName], and the default.
// Pass it in OPENCODE_CONFIG_CONTENT, or write it to a file.
func (m *Model) OpenCodeConfig() string {
	return fmt.Sprintf(`{"model":%q,"snapshot":false,"provider":{"mock":{"npm":"@ai-sdk/openai-compatible",`+
		`"options":{"baseURL":%q,"apiKey":"x"},"models":{"m":{}}}}}`, ModelName, m.URL)
}

// Configure makes the mock the default model of OpenCode, Claude Code and Codex in a scratch home. As their proxy, it
// also turns away whatever they would send elsewhere.
func (m *Model) Configure(tb testing.TB, env host.Env) host.Env {
	tb.Helper()
	WriteFile(tb, filepath.Join(env.Home, ".codex", "config.toml"), fmt.Sprintf(
		"model = 'm'\nmodel_provider = 'mock'\n[model_providers.mock]\nname = 'mock'\nbase_url = %q\n"+
			"[projects.%q]\ntrust_level = 'trusted'\n", m.URL, env.Dir))
	server := strings.TrimSuffix(m.URL, "/v1")
	return env.With("OPENCODE_CONFIG_CONTENT="+m.OpenCodeConfig(), "ANTHROPIC_BASE_URL="+server, "ANTHROPIC_API_KEY=x",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "HTTPS_PROXY="+server, "NO_PROXY=127.0.0.1")
}

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	request, err := parseRequest(r.Body)
	protocol := path.Base(r.URL.Path)
	if err != nil || !slices.Contains([]string{"completions", "messages", "responses"}, protocol) {
		http.Error(w, "not a request for a model", http.StatusBadRequest)
		return
	}
	reply, number := m.reply(request)

	w.Header().Set("Content-Type", "text/event-stream")
	switch protocol {
	case "messages":
		sendMessage(w, reply.Text)
	case "responses":
		sendResponse(w, reply.Text)
	default:
		sendCompletion(w, reply, number)
	}
}

func sendCompletion(w io.Writer, reply Reply, number int) {
	send := func(delta object, finish, usage any) {
		chunk, _ := json.Marshal(object{
			"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "usage": usage,
			"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}},
		})
		fmt.Fprintf(w, "data: %s\n\n", chunk)
	}
	if reply.Reasoning != "" {
		send(object{"role": "assistant", "reasoning_content": reply.Reasoning}, nil, nil)
	}
	if reply.Text != "" {
		send(object{"role": "assistant", "content": reply.Text}, nil, nil)
	}
	finish := "stop"
	for i, call := range reply.Calls {
		arguments, _ := json.Marshal(call.Arguments)
		send(object{"role": "assistant", "tool_calls": []object{{
			"index": i, "id": fmt.Sprintf("call_%d_%d", number, i), "type": "function",
			"function": object{"name": call.Name, "arguments": string(arguments)},
		}}}, nil, nil)
		finish = "tool_calls"
	}
	send(object{}, finish, object{
		"prompt_tokens": 100, "completion_tokens": 30, "total_tokens": 130,
		"completion_tokens_details": object{"reasoning_tokens": 8},
	})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func (m *Model) reply(request Request) (reply Reply, number int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.requests = append(m.requests, request)
	if len(m.queue) > 0 && len(request.Tools) > 0 {
		reply, m.queue = m.queue[0], m.queue[1:]
		return reply, len(m.requests)
	}
	return m.answer(request), len(m.requests)
}

func parseRequest(body io.Reader) (Request, error) {
	data, err := io.ReadAll(body)
	if err != nil {
		return Request{}, err
	}
	var wire struct {
		Messages []struct {
			Role    string
			Content any
		}
		Tools []struct {
			Name, Type string
			Function   struct{ Name string }
		}
	}
	err = json.Unmarshal(data, &wire)
	request := Request{Body: string(data)}
	for _, message := range wire.Messages {
		request.Messages = append(request.Messages, Message{message.Role, textOf(message.Content)})
	}
	for _, tool := range wire.Tools {
		request.Tools = append(request.Tools, cmp.Or(tool.Function.Name, tool.Name, tool.Type))
	}
	return request, err
}

// textOf returns the text of a message's content, which is a string or a list of parts.
func textOf(content any) string {
	switch content := content.(type) {
	case string:
		return content
	case object:
		return textOf(content["text"])
	case []any:
		parts := make([]string, len(content))
		for i, part := range content {
			parts[i] = textOf(part)
		}
		return strings.Join(parts, "\n")
	}
	return ""
}
