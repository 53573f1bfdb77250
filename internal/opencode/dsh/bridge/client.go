// Package bridge hands events to DSH's own persistence, through the JavaScript in js/. lore never writes a log itself.
//
// There are two routes. Beside a running DSH the bridge runs inside it, as lore's plugin, and is reached by a socket.
// Otherwise it is started in Node, with the packages of the user's DSH.
package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

// Protocol is the version of the requests and answers. js/bridge.mjs has the same number.
const Protocol = 1

// answerLimit turns a DSH that hangs into an error.
const answerLimit = 5 * time.Minute

// A SessionError is a failure that concerns one session. After any other error, the Client is of no more use.
type SessionError struct {
	Message string `json:"error"`
	Busy    bool   `json:"busy"` // DSH is using the session.
}

func (e *SessionError) Error() string { return e.Message }

// A FormatError says that DSH writes a format that lore does not.
type FormatError struct{ Format eventlog.Format }

func (e *FormatError) Error() string {
	return fmt.Sprintf("this DSH writes log format %d, and lore knows only formats 0, 3 and 4; update lore", e.Format)
}

// A Log is a stored session.
type Log struct {
	Header eventlog.Header
	Events []eventlog.Event
}

// A Client is a connection to the bridge. It makes one request at a time.
type Client struct {
	Format eventlog.Format // What this DSH writes.

	requests *json.Encoder
	answers  *json.Decoder
	close    func() error // Its error says why the other side ended.
	guard    func() error // Fails when it is no longer safe to change anything.
}

type request struct {
	Op     string           `json:"op"`
	ID     string           `json:"id,omitempty"`
	Header *eventlog.Header `json:"header,omitempty"`
	Events []eventlog.Event `json:"events,omitempty"`
	Cwd    string           `json:"cwd,omitempty"`
	Create bool             `json:"create,omitempty"`
}

// handshake returns a client for a new connection, once the other side has proved to be a bridge that lore can use.
func handshake(ctx context.Context, in io.Reader, out io.Writer, closer, guard func() error) (*Client, error) {
	c := &Client{requests: json.NewEncoder(out), answers: json.NewDecoder(in), close: closer, guard: guard}
	var hello struct {
		Protocol int
		Format   *eventlog.Format
	}
	err := c.call(ctx, request{Op: "hello"}, &hello)
	switch {
	case err != nil:
		err = errors.New(err.Error()) // It is not about one session.
	case hello.Protocol != Protocol:
		err = errors.New(`DSH runs the plugin of another lore; run "lore sessions plugin install --apply", ` +
			`and restart DSH`)
	case hello.Format == nil:
		err = errors.New("this DSH does not say which log format it writes; update lore")
	case !slices.Contains(eventlog.Formats(), *hello.Format):
		err = &FormatError{*hello.Format}
	default:
		c.Format = *hello.Format
		return c, nil
	}
	c.Close()
	return nil, err
}

// Close ends the connection, and waits for a bridge that lore started to save its state and exit.
func (c *Client) Close() error { return c.close() }

// Read returns a session's log, or nil if DSH has none.
func (c *Client) Read(ctx context.Context, id string) (log *Log, err error) {
	err = c.call(ctx, request{Op: "read", ID: id}, &log)
	return log, err
}

// Write appends events to a log, which it creates if they start at 0. DSH then reads the log back.
func (c *Client) Write(ctx context.Context, header eventlog.Header, events []eventlog.Event) error {
	return c.change(ctx, request{Op: "write", Header: &header, Events: events}, new(any))
}

// RefreshTitle makes DSH's list show the log's latest title.
func (c *Client) RefreshTitle(ctx context.Context, id string) error {
	return c.change(ctx, request{Op: "title", ID: id}, new(any))
}

// File puts a session under the workspace of its directory, and reports whether there is one.
func (c *Client) File(ctx context.Context, id, cwd string, create bool) (filed bool, err error) {
	err = c.change(ctx, request{Op: "file", ID: id, Cwd: cwd, Create: create}, &filed)
	return filed, err
}

func (c *Client) change(ctx context.Context, r request, result any) error {
	if err := c.guard(); err != nil {
		return err
	}
	return c.call(ctx, r, result)
}

func (c *Client) call(ctx context.Context, r request, result any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit,
		errors.New("DSH does not answer; restart it, and sync again"))
	defer cancel()
	defer context.AfterFunc(ctx, func() { c.Close() })()

	var answer struct {
		Result json.RawMessage
		SessionError
	}
	err := c.requests.Encode(r)
	if err == nil {
		err = c.answers.Decode(&answer)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		if cause := c.Close(); cause != nil {
			return cause
		}
		return fmt.Errorf("the connection to DSH broke (%w); sync again", err)
	case answer.Message != "":
		return &answer.SessionError
	case answer.Result == nil:
		return nil
	}
	if err := json.Unmarshal(answer.Result, result); err != nil {
		return &SessionError{Message: "DSH's answer is not understood: " + err.Error()}
	}
	return nil
}
