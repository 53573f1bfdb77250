package dsh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
	"github.com/lore/lore/internal/opencode/dsh/convert"
)

const (
	ledgerVersion  = 1
	maxLedgerBytes = 256 << 20
)

var errDamaged = errors.New("is damaged; a sync with --apply rebuilds it from DSH's logs")

// A Ledger is what earlier syncs into one DSH home found.
type Ledger struct {
	Version  int              `json:"version"`
	Sessions map[string]Entry `json:"sessions"` // By OpenCode's id.
	LastRun  *Report          `json:"last_run"`
}

// An Entry is a session whose log needs nothing while its revision and its size stay the same.
type Entry struct {
	DSHID     string    `json:"dsh_id"`
	Title     string    `json:"title"` // OpenCode's.
	Workspace string    `json:"workspace"`
	Revision  string    `json:"revision"`
	LogBytes  int64     `json:"log_bytes"`
	Synced    time.Time `json:"synced"`
	Titled    bool      `json:"titled"` // DSH's list has the title.
	Filed     bool      `json:"filed"`  // It is under its workspace.
	Diverged  bool      `json:"diverged"`
	Reason    string    `json:"reason"`
	Counts              // Of the whole log.
	Warnings  []string  `json:"warnings"`
}

// LedgerPath returns where the ledger of a DSH home is.
func LedgerPath(home string) string { return filepath.Join(bridge.StateDir(home), "ledger.json") }

// LoadLedger reads the ledger of a DSH home. It is empty before the first sync.
func LoadLedger(home string) (*Ledger, error) {
	path := LedgerPath(home)
	data, err := host.ReadFile(path, maxLedgerBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return newLedger(), nil
	}
	if err != nil {
		return nil, err
	}
	var ledger Ledger
	// A field of another type does not keep it from reading the version.
	err = json.Unmarshal(host.Decode(data), &ledger)
	switch {
	case ledger.Version > ledgerVersion:
		return nil, fmt.Errorf("the ledger %s has format %d, which is newer than this lore; update lore",
			path, ledger.Version)
	case err != nil || ledger.Version < 1 || ledger.Sessions == nil:
		return nil, fmt.Errorf("the ledger %s %w", path, errDamaged)
	}
	return &ledger, nil
}

func newLedger() *Ledger { return &Ledger{Version: ledgerVersion, Sessions: map[string]Entry{}} }

func (l *Ledger) save(home string) error { return host.WriteJSON(LedgerPath(home), l, 0o600) }

// recall fills in a result from the entry, without reading the session or its log.
func (e Entry) recall(result *Result) {
	result.Action = Unchanged
	if e.Diverged {
		result.Action = Diverged
	}
	result.Workspace, result.Reason = e.Workspace, e.Reason
	result.Tally = convert.NewTally()
	result.Add(e.Tally)
	result.Warnings = append(result.Warnings, e.Warnings...)
}
