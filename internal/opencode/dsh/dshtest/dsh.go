package dshtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

// A DSH answers the bridge's requests as the plugin in a running DSH does, with no Node. It keeps each log as plain
// JSON, where DSH would keep its own.
type DSH struct {
	home     string
	format   int
	listener net.Listener
	entry    string

	mutex    sync.Mutex
	requests []string
	faults   map[string]string
}

// A Log is a stored session, as generic JSON.
type Log struct {
	Header map[string]any   `json:"header"`
	Events []map[string]any `json:"events"`
}

// The faults of [DSH.Fail] that are not error messages.
const (
	Busy  = "it is open in DSH"
	Crash = "crash" // The request is carried out, but never answered.
)

// Start starts a DSH that writes the given format.
func Start(home string, format int) (*DSH, error) {
	dir, err := os.MkdirTemp("", "dsh") // A home's path may be too long for a socket.
	if err != nil {
		return nil, err
	}
	d := &DSH{home: home, format: format, faults: map[string]string{}}
	d.entry = filepath.Join(bridge.StateDir(home), filepath.Base(dir)+".sock")
	if d.listener, err = net.Listen("unix", filepath.Join(dir, "sock")); err != nil {
		return nil, err
	}
	go func() {
		for {
			conn, err := d.listener.Accept()
			if err != nil {
				return
			}
			go d.serve(conn)
		}
	}()
	return d, write(d.entry, []byte(d.listener.Addr().String()))
}

// Stop ends it as a kill would, leaving its entry in the home.
func (d *DSH) Stop() {
	d.listener.Close()
	os.RemoveAll(filepath.Dir(d.listener.Addr().String()))
}

// Fail makes the next request of a kind, such as "write", fail for a session.
func (d *DSH) Fail(op, id, fault string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.faults[op+" "+id] = fault
}

// Requests returns and forgets the requests so far, each as its kind, a space and its session's id.
func (d *DSH) Requests() []string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	requests := d.requests
	d.requests = nil
	return requests
}

// Path returns the file of a session's log.
func (d *DSH) Path(id string) string {
	return filepath.Join(d.home, "sessions", "--all--", id, "session.jsonl")
}

// Log returns a session's log, or nil.
func (d *DSH) Log(id string) (log *Log) {
	data, _ := os.ReadFile(d.Path(id))
	_ = json.Unmarshal(data, &log)
	return log
}

// Save stores a log, as DSH or another plugin might.
func (d *DSH) Save(log *Log) error {
	data, err := json.Marshal(log)
	return errors.Join(err, write(d.Path(log.Header["id"].(string)), data))
}

type request struct {
	Op, ID string
	Create bool
	Log
}

func (d *DSH) serve(conn net.Conn) {
	defer conn.Close()
	for in, out := json.NewDecoder(conn), json.NewEncoder(conn); ; {
		var r request
		if in.Decode(&r) != nil {
			return
		}
		if r.Op == "write" {
			r.ID = r.Header["id"].(string)
		}
		key := r.Op + " " + r.ID
		d.mutex.Lock()
		fault := d.faults[key]
		delete(d.faults, key)
		d.requests = append(d.requests, key)
		d.mutex.Unlock()

		answer := map[string]any{"error": fault, "busy": fault == Busy}
		if fault == "" || fault == Crash {
			var err error
			if answer["result"], err = d.respond(r); err != nil {
				answer["error"] = err.Error()
			}
		}
		if fault == Crash || out.Encode(answer) != nil {
			return
		}
	}
}

func (d *DSH) respond(r request) (any, error) {
	switch r.Op {
	case "hello":
		return map[string]int{"protocol": bridge.Protocol, "format": d.format}, nil
	case "read":
		return d.Log(r.ID), nil
	case "write":
		if stored := d.Log(r.ID); stored != nil {
			r.Log = Log{stored.Header, slices.Concat(stored.Events, r.Events)}
		}
		for seq, event := range r.Events {
			if event["seq"] != float64(seq) {
				return nil, fmt.Errorf("event %d has the seq %v", seq, event["seq"])
			}
		}
		return nil, d.Save(&r.Log)
	case "file":
		return r.Create, nil
	}
	return nil, nil
}

func write(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
}
