package reader

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// minKeptShare is the share of a question's estimated tokens below which a server is taken to have dropped some.
const minKeptShare = 0.4

// An endpoint speaks OpenAI's chat-completions API.
type endpoint struct {
	address    *url.URL
	key, model string
}

// OpenAI returns the reader at OPENAI_BASE_URL, which defaults to OpenAI's own.
func OpenAI(env host.Env, model string) (Reader, error) {
	address, err := url.Parse(cmp.Or(env.Get("OPENAI_BASE_URL"), "https://api.openai.com/v1"))
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return nil, errors.New("OPENAI_BASE_URL is no web address; set one such as http://localhost:11434/v1")
	case model == "":
		return nil, errors.New("--with openai needs --model")
	}
	return endpoint{address, strings.TrimSpace(env.Get("OPENAI_API_KEY")), model}, nil
}

func (e endpoint) Name() string { return "openai " + e.model }
func (e endpoint) Destination() string {
	return e.model + " at " + e.address.Scheme + "://" + e.address.Host
}

func (e endpoint) Ask(ctx context.Context, question Question) (string, error) {
	body, _ := json.Marshal(map[string]any{ // Strings always encode.
		"model": e.model, "messages": []map[string]string{{"role": "user", "content": question.Text}},
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.address.JoinPath("chat/completions").String(),
		bytes.NewReader(body))
	if err != nil {
		return "", errors.New("OPENAI_BASE_URL is no web address")
	}
	request.Header.Set("Content-Type", "application/json")
	if e.key != "" {
		request.Header.Set("Authorization", "Bearer "+e.key)
	}
	// A redirect would send the text to a place that the user was not told of.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return "", fmt.Errorf("%s cannot be reached: %w", e.address.Host, errors.Unwrap(err)) // The URL may hold a key.
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes)); err != nil {
		return "", busyError{error: fmt.Errorf("the answer broke off: %w", err)}
	}
	if response.StatusCode != http.StatusOK {
		return "", e.failure(response, string(body))
	}
	return readCompletion(body, len(question.Text))
}

func (e endpoint) failure(response *http.Response, body string) error {
	if e.key != "" {
		body = strings.ReplaceAll(body, e.key, "[REDACTED]")
	}
	err := explain(response.Status + " " + body)
	if response.StatusCode != http.StatusTooManyRequests && response.StatusCode < http.StatusInternalServerError {
		return err
	}
	busy := busyError{error: errors.New(err.Error())}
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(after, 10, 32); err == nil {
		busy.retryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		busy.retryAfter = time.Until(at)
	}
	return busy
}

func readCompletion(body []byte, sentBytes int) (string, error) {
	var completion struct {
		Choices []struct {
			Message struct{ Content, Refusal string }
			Finish  string `json:"finish_reason"`
		}
		Usage struct {
			PromptTokens int `json:"prompt_tokens"`
		}
	}
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) == 0 {
		return "", errors.New(
			"the server's answer is no chat completion; check OPENAI_BASE_URL, which mostly ends in /v1")
	}
	const bytesPerToken = 4
	switch choice, read := completion.Choices[0], completion.Usage.PromptTokens; {
	case choice.Finish == "length":
		return "", errCutOff
	case choice.Finish == "content_filter" || choice.Message.Refusal != "":
		return "", errors.New("the model refused to answer")
	// Some servers cut a prompt silently.
	case read > 0 && float64(read) < minKeptShare*float64(sentBytes/bytesPerToken):
		return "", fmt.Errorf("the model read only %d tokens, so its context is too small; lower --task-tokens", read)
	default:
		return choice.Message.Content, nil
	}
}
