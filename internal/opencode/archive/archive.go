// Package archive moves an OpenCode setup, and lore's memories, in one .ocm file.
//
// [Export] writes an archive and [Inspect] verifies one. [PlanImport] returns a [Plan], which a dry run prints and
// [Plan.Apply] executes. [Undo] takes the imports back one by one. What an archive holds is divided into tiers, each
// of which has its tier_*.go files.
package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/ocm"
)

// The tiers. opencode-portable knows the first five, and passes over the others.
const (
	TierConfig      = "config"
	TierMCP         = "mcp"
	TierState       = "state"
	TierSessions    = "sessions"
	TierCredentials = "credentials"
	TierPermissions = "permissions"
	TierMemories    = "memories"
)

type tier struct {
	name   string
	export func(*exporter, context.Context) error
	plan   func(*importer, context.Context) error
}

// tiers lists them in the order of an archive's members.
func tiers() []tier {
	return []tier{
		{TierConfig, (*exporter).config, (*importer).config},
		{TierMCP, (*exporter).mcp, (*importer).mcp},
		{TierState, (*exporter).state, (*importer).state},
		{TierSessions, (*exporter).sessions, (*importer).sessions},
		{TierCredentials, (*exporter).credentials, (*importer).credentials},
		{TierPermissions, (*exporter).permissions, (*importer).permissions},
		{TierMemories, (*exporter).memories, (*importer).memories},
	}
}

// TierNames returns the names of all tiers.
func TierNames() (names []string) {
	for _, t := range tiers() {
		names = append(names, t.name)
	}
	return names
}

// ParseTiers checks a user's list of tiers, in which "all" stands for every one.
func ParseTiers(list []string) (names []string, err error) {
	for _, word := range list {
		meant := []string{strings.TrimSpace(word)}
		if meant[0] == "all" {
			meant = TierNames()
		}
		for _, name := range meant {
			if !slices.Contains(TierNames(), name) {
				return nil, fmt.Errorf("--tiers has %q; the tiers are %s", name, strings.Join(TierNames(), ", "))
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("--tiers is empty; the tiers are %s", strings.Join(TierNames(), ", "))
	}
	return names, nil
}

// A Machine is the side of a move that lore runs on.
type Machine struct {
	Env       host.Env
	ConfigDir string // OpenCode's.
	StateDir  string // OpenCode's.
	StoreDir  string // lore's, for memories and the history of imports.
	Now       time.Time

	Limits         ocm.Limits
	SessionTimeout time.Duration
	// Passphrase is asked at most once. It returns "" when the user has none to give.
	Passphrase func() (string, error)
	// Progress may be nil.
	Progress func(Step)
}

// A Step is how far one phase of the work has come.
type Step struct {
	Phase       string // Such as "Exporting sessions".
	Done, Total int64
	Bytes       bool // The numbers count bytes, and not items.
}

func (m Machine) counted(phase string, done, total int) {
	if m.Progress != nil && total > 0 {
		m.Progress(Step{phase, int64(done), int64(total), false})
	}
}

func (m Machine) measured(phase string) ocm.Progress {
	if m.Progress == nil {
		return nil
	}
	return func(done, total int64) { m.Progress(Step{phase, done, total, true}) }
}

// A Note says why something was not moved.
type Note struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// A skipError ends one tier and lets the others go on.
type skipError struct{ error }

func (e skipError) Unwrap() error { return e.error }

func isSkip(err error) bool {
	_, ok := errors.AsType[skipError](err)
	return ok
}

// checkVersion guards the members that have a format version of their own.
func checkVersion(member string, version int) error {
	if version != 1 {
		return fmt.Errorf("%s is of version %d, and this lore reads version 1; update lore", member, version)
	}
	return nil
}
