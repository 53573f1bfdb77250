// Package ingest plans an import: it reads a project's guidance as memories, and works out what must change for a
// store to hold them.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/classify"
	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/guidance/gate"
)

// Options narrow an import. None of them ever causes a removal.
type Options struct {
	Global bool   // Include the user's own files.
	Type   string // Only memories of this type.
	Within string // Only files that apply in this folder of the project.

	Compare bool  // Also find the conflicts.
	Cache   Cache // With Compare, where the same reading may be already.
}

// Types lists the types of memory.
func Types() []string {
	return []string{string(classify.Config), string(classify.Pattern), string(classify.Discovery), string(classify.Manual)}
}

// A Reading is a project's guidance as it is now.
type Reading struct {
	Project   *discover.Project
	Guidance  *discover.Guidance
	Options   Options
	Sources   []*Source
	Conflicts conflicts.Result // With Options.Compare.

	key      string // In Options.Cache.
	restored bool   // From there.
}

// A Source is one guidance file.
type Source struct {
	*discover.File
	Record   index.File
	Memories []index.Memory // Without ids.
	Skipped  []document.Skip
	Warnings []document.Warning

	Read bool
	// PassedOver says why the file is not part of this import, and Err why it should have been but could not be read.
	PassedOver string
	Err        error
}

// Read finds and reads the guidance of a project.
func Read(ctx context.Context, project *discover.Project, opts Options) (*Reading, error) {
	guidance, err := project.Scan(ctx)
	if err != nil {
		return nil, err
	}
	r := &Reading{Project: project, Guidance: guidance, Options: opts}
	wanted := map[*discover.File]*Source{}
	for _, file := range guidance.Files {
		s := &Source{File: file}
		switch {
		case file.IsUsers() && !opts.Global:
			s.PassedOver = "yours, not the project's; --global imports it"
		case !opts.covers(file.AppliesTo):
			continue
		default:
			wanted[file] = s
			// The time is taken before the text, so that an edit during the import counts as one after it.
			if info, err := os.Stat(s.Path); err == nil {
				s.Record = index.File{Path: s.Name, Size: info.Size(), Modified: info.ModTime().UnixNano()}
			}
		}
		r.Sources = append(r.Sources, s)
	}
	if opts.Compare {
		return r, r.readAndCompare(ctx, wanted)
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range wanted {
		workers.Go(func() error {
			s.read()
			s.Release()
			return ctx.Err()
		})
	}
	return r, workers.Wait()
}

// readAndCompare compares all the files that load together, whether they are imported or not.
func (r *Reading) readAndCompare(ctx context.Context, wanted map[*discover.File]*Source) error {
	r.key = r.Options.Cache.key(r)
	if r.restored = r.Options.Cache.restore(r); r.restored {
		for _, file := range r.Guidance.Files {
			file.Release()
		}
		return nil
	}
	check, err := gate.Run(ctx, r.Project.Root, r.Guidance.Files, func(file *discover.File) {
		if s := wanted[file]; s != nil {
			s.read()
		}
	})
	if err != nil {
		return err
	}
	check.Within(cmp.Or(r.Options.Within, "."))
	r.Conflicts = check.Result
	return nil
}

// IsUsers reports whether a memory with this scope is the user's own.
func IsUsers(scope string) bool {
	return scope == string(discover.Global) || scope == string(discover.Parent)
}

// forAllProjects reports whether the file's memories are stored once, as the user's, and not with this project.
func (s *Source) forAllProjects() bool { return s.IsUsers() && !s.Personal }

func (s *Source) read() {
	switch doc, err := s.Document(); {
	case errors.Is(err, discover.ErrOutside):
		s.PassedOver = "outside the project; --allow-outside reads it"
	case err != nil:
		s.Err = err
	default:
		s.Read, s.Record.Digest, s.Skipped, s.Warnings = true, digest(doc), doc.Skipped, doc.Warnings
		s.classify(doc)
	}
}

// Unfiled returns the memories of a global OpenCode guide that is not on the disk.
func Unfiled(name string, text []byte) ([]index.Memory, error) {
	doc, err := document.Parse(text)
	if err != nil {
		return nil, err
	}
	s := Source{File: &discover.File{
		Name: name, Scope: discover.Global, AppliesTo: []string{"."}, Activation: discover.Always, Order: 1, Agents: discover.Agents()[:1],
	}}
	s.classify(doc)
	identify(s.Memories, nil, map[string]bool{})
	return s.Memories, nil
}

func (s *Source) classify(doc *document.Document) {
	appliesTo := orEmpty(s.AppliesTo)
	if s.Governs != "" {
		appliesTo = []string{s.Governs}
	}
	memories := classify.Memories(doc)
	s.Memories = make([]index.Memory, 0, len(memories))
	for _, m := range memories {
		// Titles and headings are parts of the file's text, and would keep all of it alive.
		headings := make([]string, len(m.Headings))
		for i, heading := range m.Headings {
			headings[i] = strings.Clone(heading)
		}
		s.Memories = append(s.Memories, index.Memory{
			Type: string(m.Type), Reason: m.Reason, Title: strings.Clone(m.Title), Content: m.Content,
			Path: s.Name, StartLine: m.Start, EndLine: m.End, Headings: headings,
			Scope: string(s.Scope), AppliesTo: appliesTo, Activation: s.Activation, Order: s.Order, Agents: s.Agents,
		})
	}
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// A Skip is guidance that became no memory: some lines of a file, or with no lines all of it.
type Skip struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	Reason    string `json:"reason"`
}

// Skipped lists what the reading left out.
func (r *Reading) Skipped() []Skip {
	skips := []Skip{}
	for _, s := range r.Sources {
		switch {
		case s.Err != nil:
			skips = append(skips, Skip{Path: s.Name, Reason: s.Err.Error()})
		case !s.Read:
			skips = append(skips, Skip{Path: s.Name, Reason: s.PassedOver})
		default:
			for _, skip := range s.Skipped {
				skips = append(skips, Skip{s.Name, skip.Start, skip.End, skip.Reason})
			}
		}
	}
	for _, folder := range r.Guidance.Unreadable {
		skips = append(skips, Skip{Path: folder, Reason: "the folder cannot be read"})
	}
	for _, broken := range r.Guidance.Broken {
		if broken.Line == 0 {
			skips = append(skips, Skip{Path: broken.Name, Reason: broken.Message})
		}
	}
	for _, folder := range r.Guidance.Nested {
		skips = append(skips, Skip{Path: folder, Reason: "a project of its own"})
	}
	return skips
}

// Bytes returns the size of the files that were read.
func (r *Reading) Bytes() (total int64) {
	for _, s := range r.Sources {
		total += s.Record.Size
	}
	return total
}

// Warnings lists what the agents pass over, and what was redacted or replaced.
func (r *Reading) Warnings() []string {
	warnings := slices.Clone(r.Guidance.Warnings)
	for _, broken := range r.Guidance.Broken {
		if broken.Line > 0 { // The others are whole files, and are among the skipped.
			warnings = append(warnings, fmt.Sprintf("%s:%d: %s", broken.Name, broken.Line, broken.Message))
		}
	}
	for _, s := range r.Sources {
		for _, w := range s.Warnings {
			warnings = append(warnings, fmt.Sprintf("%s:%d: %s", s.Name, w.Line, w.Message))
		}
	}
	return warnings
}

// Failures lists the files that could not be read, each with its cause.
func (r *Reading) Failures() (failures []string) {
	for _, s := range r.Sources {
		if s.Err != nil {
			failures = append(failures, s.Name+": "+s.Err.Error())
		}
	}
	for _, folder := range r.Guidance.Unreadable {
		failures = append(failures, folder+": the folder cannot be read")
	}
	return failures
}
