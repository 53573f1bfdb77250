package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	maxLineBytes = 4 << 20
	// lastWait is how long the requests that were read may take once the input has ended.
	lastWait = time.Minute
)

// A stream stands between the client and the protocol library, which ends at the first line that it cannot read, and
// drops its answers when the input ends.
type stream struct {
	mutex    sync.Mutex // Guards out and open.
	out      io.Writer
	open     int // The lines that wait for an answer.
	answered chan struct{}
}

// Write passes on one message of the library's.
func (s *stream) Write(line []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var message struct{ Method string }
	// A batch of answers is no object, and has no method either.
	if _ = json.Unmarshal(line, &message); message.Method == "" {
		s.open--
		select {
		case s.answered <- struct{}{}:
		default:
		}
	}
	return s.out.Write(line)
}

func (*stream) Close() error { return nil }

// feed gives the library the sound lines of in, and answers the others itself.
func (s *stream) feed(ctx context.Context, in io.Reader, library *io.PipeWriter) {
	lines := bufio.NewReaderSize(in, maxLineBytes)
	for {
		line, err := lines.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			line = []byte("too long")
			_, err = lines.ReadSlice('\n')
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 && s.admit(line) {
			_, _ = library.Write(append(bytes.Clone(line), '\n')) // It fails only once the server has ended.
		}
		if err != nil {
			s.drain(ctx)
			_ = library.Close()
			return
		}
	}
}

// admit reports whether a line is a message or a batch of them. If not, it tells the client.
func (s *stream) admit(line []byte) bool {
	messages := []json.RawMessage{line}
	if line[0] == '[' && json.Unmarshal(line, &messages) != nil {
		messages = nil
	}
	sound, isCall := len(messages) > 0 && json.Valid(line), false
	for _, data := range messages {
		message, err := jsonrpc.DecodeMessage(data)
		request, _ := message.(*jsonrpc.Request)
		sound, isCall = sound && err == nil, isCall || request != nil && request.IsCall()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	problem := `{"code":-32700,"message":"the line is not JSON, or is longer than 4 MiB"}`
	switch {
	case sound && isCall:
		s.open++
		return true
	case sound:
		return true
	case json.Valid(line):
		problem = `{"code":-32600,"message":"the line is not a JSON-RPC 2.0 message"}`
	}
	_, _ = io.WriteString(s.out,
		`{"jsonrpc":"2.0","id":null,"error":`+problem+"}\n") // The library meets a closed output too.
	return false
}

// drain waits until every request has its answer.
func (s *stream) drain(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lastWait)
	defer cancel()
	for ctx.Err() == nil {
		s.mutex.Lock()
		open := s.open
		s.mutex.Unlock()
		if open <= 0 {
			return
		}
		select {
		case <-s.answered:
		case <-ctx.Done():
		}
	}
}
