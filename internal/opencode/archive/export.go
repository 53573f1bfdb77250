package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/archive/redact"
)

// ExportOptions say what goes into an archive.
type ExportOptions struct {
	Out         string
	Stream      io.Writer // If set, it gets the archive, and Out only names it.
	Tiers       []string
	ToolVersion string

	Include []string // Further files and folders for the config tier.
	Exclude []string // Patterns.

	KeepSecrets   bool // Put the values behind the markers into the encrypted member.
	FailOnSecrets bool // Write nothing if a secret would be copied as it is.

	Since       time.Time
	Projects    []string // Paths or IDs.
	MaxSessions int      // 0 is no limit.
	Sanitize    bool
}

// Exported is the outcome of an export.
type Exported struct {
	Summary
	Written    bool     `json:"written"`     // False when FailOnSecrets stopped it.
	Followed   []Note   `json:"followed"`    // What travels because another file needs it.
	LeftBehind []Note   `json:"left_behind"` // On purpose.
	Failed     []Note   `json:"failed"`      // Tiers, sessions and files that should have gone in.
	Warnings   []string `json:"warnings"`
}

type exporter struct {
	Machine
	ExportOptions
	result   *Exported
	out      *ocm.Writer
	manifest *ocm.Manifest
	openCode openCode

	redactor   redact.Redactor
	secrets    ocm.Secrets
	passphrase string
	setup      setup
	visited    int // Files and folders. Links can make a small tree endless.

	added    []carried         // The files of the config tier.
	sources  map[string]string // The path of each member that has been considered, folders included.
	partly   map[string]bool   // The folders above those.
	matched  map[string]bool   // The patterns that have excluded something.
	noted    map[Note]bool
	unused   []Note // What is left behind and not needed.
	guessing bool   // What is being added is only named by another file.

	sessionIndex []indexEntry
}

// Export writes an archive. A tier that needs an OpenCode that is not there is left out, and named in Failed.
func Export(ctx context.Context, machine Machine, options ExportOptions) (*Exported, error) {
	out, err := options.create(machine.Limits)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	e := &exporter{
		Machine: machine, ExportOptions: options, out: out,
		manifest: &out.Manifest, openCode: openCode{env: machine.Env},
		result:  &Exported{Followed: []Note{}, LeftBehind: []Note{}, Failed: []Note{}, Warnings: []string{}},
		secrets: ocm.Secrets{MCP: map[string]string{}, Config: map[string]string{}, Files: map[string][]byte{}},
		sources: map[string]string{}, partly: map[string]bool{}, matched: map[string]bool{}, noted: map[Note]bool{},
	}
	err = e.collect(ctx)
	e.result.Warnings = append(e.result.Warnings, e.openCode.close(ctx)...)
	if err != nil {
		return nil, fmt.Errorf("no archive was written: %w", err)
	}
	if e.result.Written = !e.FailOnSecrets || len(e.manifest.InlineSecrets) == 0; e.result.Written {
		if err := out.Commit(ctx, e.Now, e.measured("Writing the archive")); err != nil {
			return nil, fmt.Errorf("writing %s: %w", e.Out, err)
		}
	}
	e.result.Summary = summarise(e.Out, *e.manifest, e.sessionIndex)
	return e.result, nil
}

func (o ExportOptions) create(limits ocm.Limits) (*ocm.Writer, error) {
	if o.Stream != nil {
		return ocm.CreateOn(o.Stream, limits)
	}
	return ocm.Create(o.Out, limits)
}

func (e *exporter) collect(ctx context.Context) error {
	*e.manifest = ocm.Manifest{
		ToolVersion: e.ToolVersion, SourceOS: strings.Replace(runtime.GOOS, "windows", "win32", 1),
		SourceHome: e.Env.Home, SourceConfigDir: e.ConfigDir, Tiers: slices.Clone(e.Tiers),
	}
	if _ = e.openCode.find(ctx); e.openCode.version != "" { // The tiers that need it say so.
		e.manifest.SourceOpenCode = &e.openCode.version
	}
	if err := errors.Join(e.checkExcludes(), e.askPassphrase(ctx), e.readSetup()); err != nil {
		return err
	}
	var skipped error
	for _, t := range tiers() {
		if !e.wants(t.name) {
			continue
		}
		switch err := t.export(e, ctx); {
		case ctx.Err() != nil:
			return ctx.Err()
		case isSkip(err):
			skipped = fmt.Errorf("the %s tier %w", t.name, err)
			e.fail("the "+t.name+" tier", err)
			e.manifest.Tiers = slices.DeleteFunc(e.manifest.Tiers, func(name string) bool { return name == t.name })
		case err != nil:
			return err
		case t.name == TierConfig || t.name == TierMCP:
			e.recordMissing()
		}
	}
	e.warnOfIdlePatterns()
	e.result.LeftBehind = append(e.result.LeftBehind, e.unused...)
	if len(e.manifest.Tiers) == 0 {
		return skipped
	}
	return nil
}

func (e *exporter) wants(tier string) bool { return slices.Contains(e.Tiers, tier) }

// recordMissing puts what has been left behind so far into the manifest, for an import to name again.
func (e *exporter) recordMissing() {
	e.manifest.Missing = nil
	for _, note := range slices.Concat(e.result.LeftBehind, e.result.Failed) {
		e.manifest.Missing = append(e.manifest.Missing, ocm.Missing(note))
	}
}

func (e *exporter) warnf(format string, args ...any) {
	e.result.Warnings = append(e.result.Warnings, fmt.Sprintf(format, args...))
}

func (e *exporter) leave(name, reason string) {
	if note := (Note{name, reason}); !e.noted[note] {
		e.noted[note], e.result.LeftBehind = true, append(e.result.LeftBehind, note)
	}
}

func (e *exporter) fail(name string, err error) {
	e.result.Failed = append(e.result.Failed, Note{name, host.Cause(err).Error()})
}

// identify records which repository a project is, so that another machine can find its clone.
func (e *exporter) identify(ctx context.Context, project knownProject) {
	if slices.ContainsFunc(e.manifest.Projects, func(p ocm.Project) bool { return p.ID == project.ID }) {
		return
	}
	found := pathmap.Identify(ctx, e.Env, project.Canonical)
	e.manifest.Projects = append(e.manifest.Projects, ocm.Project{
		ID: project.ID, Origin: found.Origin, RootCommit: found.RootCommit,
	})
}
