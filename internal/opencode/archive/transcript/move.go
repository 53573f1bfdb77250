// Package transcript moves sessions out of and into OpenCode, as streams. It uses the service's HTTP API, and the
// command where that is out of reach, since both routes for the job are labelled experimental.
package transcript

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/lore/lore/internal/opencode/service"
)

// ErrExists means that OpenCode already has a session of that ID, and changed nothing.
var ErrExists = errors.New("the session already exists")

// A Mover moves one session at a time.
type Mover struct {
	Service *service.Connection
	Timeout time.Duration // For one session.

	routeGone bool
}

// ByCommand reports whether sessions go through the command, one process each.
func (m *Mover) ByCommand() bool { return m.Service.HTTP == nil || m.routeGone }

// List returns every session of every project, the most recently updated first.
func (m *Mover) List(ctx context.Context) (sessions []Info, err error) {
	seen := map[string]bool{}
	for query := ""; ; {
		var page struct {
			Data   []Info
			Cursor struct{ Next string }
		}
		if err := m.Service.Get(ctx, "/api/session?limit=1000"+query, &page); err != nil {
			return nil, fmt.Errorf("listing sessions: %w", err)
		}
		before := len(sessions)
		for _, session := range page.Data {
			if !seen[session.ID] {
				sessions, seen[session.ID] = append(sessions, session), true
			}
		}
		if len(sessions) == before || page.Cursor.Next == "" { // The last page has a cursor too.
			return sessions, nil
		}
		query = "&cursor=" + url.QueryEscape(page.Cursor.Next)
	}
}

// Export writes a session as "opencode session export" prints it.
func (m *Mover) Export(ctx context.Context, id string, sanitize bool, out io.Writer) error {
	path, args := "/api/experimental/session/"+id+"/export", []string{"session", "export", id}
	if sanitize {
		path, args = path+"?sanitize=true", append(args, "--sanitize")
	}
	return m.move(ctx, func(ctx context.Context) error {
		unwrapped := newUnwrapper(out)
		if err := m.Service.HTTP.Stream(ctx, http.MethodGet, path, nil, unwrapped); err != nil {
			return err
		}
		return unwrapped.finish()
	}, func(ctx context.Context) error {
		_, err := m.Service.CLI.Run(ctx, nil, out, args...)
		return err
	})
}

// LocalMessageIDs returns the IDs of the messages that OpenCode has for a session.
func (m *Mover) LocalMessageIDs(ctx context.Context, id string) ([]string, error) {
	in, out := io.Pipe()
	exported := make(chan error)
	go func() {
		err := m.Export(ctx, id, false, out)
		out.Close()
		exported <- err
	}()
	ids, err := MessageIDs(in)
	_, _ = io.Copy(io.Discard, in) // The connection is reused only if the answer is read to its end.
	if failed := <-exported; failed != nil {
		return nil, failed
	}
	return ids, err
}

// Import gives OpenCode a transcript, as a session in dir. Its parent must be there already.
func (m *Mover) Import(ctx context.Context, transcript *io.SectionReader, dir string) error {
	body, err := withLocation(transcript, dir)
	if err != nil {
		return err
	}
	err = m.move(ctx, func(ctx context.Context) error {
		return m.Service.HTTP.Stream(ctx, http.MethodPost, "/api/experimental/session/import", body, io.Discard)
	}, func(ctx context.Context) error {
		return m.importByCommand(ctx, transcript, dir)
	})
	if status, ok := errors.AsType[*service.StatusError](err); ok && status.Code == http.StatusConflict {
		return ErrExists
	}
	return err
}

func (m *Mover) importByCommand(ctx context.Context, transcript *io.SectionReader, dir string) error {
	file, err := os.CreateTemp("", "lore-session-*.json")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, io.NewSectionReader(transcript, 0, transcript.Size()))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	stderr, err := m.Service.CLI.Run(ctx, nil, io.Discard, "session", "import", "--directory", dir, file.Name())
	if err == nil && strings.Contains(stderr, "already exists") {
		return ErrExists
	}
	return err
}

// move tries HTTP, and turns to the command for good once the route proves to be gone.
func (m *Mover) move(ctx context.Context, byHTTP, byCommand func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, m.Timeout)
	defer cancel()
	if !m.ByCommand() {
		err = byHTTP(ctx)
		status, ok := errors.AsType[*service.StatusError](err)
		m.routeGone = ok && status.Tag == "" &&
			(status.Code == http.StatusNotFound || status.Code == http.StatusMethodNotAllowed)
	}
	if m.ByCommand() {
		err = byCommand(ctx)
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("OpenCode took longer than %s; raise --session-timeout", m.Timeout)
	}
	return err
}

// withLocation returns the body of an import: the transcript, with the folder as its last member.
func withLocation(transcript *io.SectionReader, dir string) (func() io.Reader, error) {
	tail := make([]byte, min(transcript.Size(), 256))
	if _, err := transcript.ReadAt(tail, transcript.Size()-int64(len(tail))); err != nil {
		return nil, err
	}
	kept, closed := bytes.CutSuffix(bytes.TrimRight(tail, " \t\r\n"), []byte("}"))
	if !closed {
		return nil, explain(io.ErrUnexpectedEOF)
	}
	quoted, _ := json.Marshal(dir) // A string always encodes.
	length, last := transcript.Size()-int64(len(tail)-len(kept)), `,"location":{"directory":`+string(quoted)+"}}"
	return func() io.Reader {
		return sized{
			io.MultiReader(io.NewSectionReader(transcript, 0, length), strings.NewReader(last)),
			length + int64(len(last)),
		}
	}, nil
}

type sized struct {
	io.Reader
	size int64
}

func (s sized) Size() int64 { return s.size }
