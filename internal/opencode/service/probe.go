package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/lore/lore/internal/base/host"
)

const probeLimit = 10 * time.Second

// Status is what [Probe] found.
type Status struct {
	Registered bool   // The service has recorded itself as running. One that was killed leaves the record behind.
	File       string // That record.
	URL        string
	PID        int
	Version    string // From /api/info.
	Err        error  // Why a registered service did not answer /api/info, or nil.
}

// Running reports whether the service answered.
func (s Status) Running() bool { return s.Registered && s.Err == nil }

// Probe looks at the background service of env's user. It runs no program, starts nothing and writes nothing.
func Probe(ctx context.Context, env host.Env) Status {
	status := Status{File: filepath.Join(env.XDG("XDG_STATE_HOME", ".local", "state"), "opencode", "service.json")}
	data, err := host.ReadFile(status.File, 1<<20)
	if status.Registered = !errors.Is(err, fs.ErrNotExist); !status.Registered {
		return status
	}
	var record struct {
		URL, Password string
		PID           int
	}
	if err == nil && json.Unmarshal(data, &record) != nil {
		err = fmt.Errorf("%s is not valid JSON", status.File) // The parser's message could quote the password.
	}
	if status.Err = err; err != nil {
		return status
	}
	status.URL, status.PID = record.URL, record.PID
	client, err := newClient(record.URL, record.Password)
	if status.Err = err; err != nil {
		return status
	}
	defer client.http.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	status.Version, status.Err = client.version(ctx)
	return status
}
