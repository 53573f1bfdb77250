// Package ingest plans an import: it reads a project's guidance as memories, and works out what must change for a
// store to hold them.
package ingest

import (
	"context"
	"errors"
	"os"

	"github.com/lore/lore/classify"
	"github.com/lore/lore/discover"
	"github.com/lore/lore/document"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/guidance/workspace"
)

// Options narrow an import. None of them ever causes a removal.
type Options struct {
	Global bool     // Include the user's own files.
	Type   string   // Only memories of this type.
	Kinds  []string // Only files of these kinds.
	Within string   // Only files that apply in this folder of the project.
}

// Types lists the types of memory.
func Types() []string {
	return []string{
		string(classify.Config), string(classify.Pattern), string(classify.Discovery), string(classify.Manual),
	}
}

// Kinds lists the kinds of file.
func Kinds() []string {
	kinds := []discover.Kind{
		discover.Guide, discover.Skill, discover.Subagent, discover.Command, discover.Doc, discover.Note,
	}
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return names
}

// LoadedKinds lists the kinds that reach an agent without being chosen.
func LoadedKinds() []string { return []string{string(discover.Guide), string(discover.Note)} }

// A Reading is a project's guidance as it is now.
type Reading struct {
	Project  *discover.Project
	Guidance *discover.Guidance
	Options  Options
	Sources  []*Source
	Notices  []workspace.Notice

	wanted map[*discover.File]*Source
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

// Read reads the guidance of a project as memories.
func Read(ctx context.Context, ws *workspace.Workspace, opts Options) (*Reading, error) {
	r, err := Start(ctx, ws, opts)
	if err != nil {
		return nil, err
	}
	r.Notices, err = ws.Read(ctx, r)
	return r, err
}

// Start returns a reading that lists its sources and has read none. It is for a caller that has other consumers of
// the same workspace, passes them all to [workspace.Workspace.Read], and sets Notices.
func Start(ctx context.Context, ws *workspace.Workspace, opts Options) (*Reading, error) {
	guidance, err := ws.Guidance(ctx)
	if err != nil {
		return nil, err
	}
	r := &Reading{Project: ws.Project, Guidance: guidance, Options: opts, wanted: map[*discover.File]*Source{}}
	for _, file := range guidance.Files {
		s := &Source{File: file}
		switch {
		case !opts.takes(string(file.Kind)),
			file.IsUsers() && !opts.Global && file.Kind != discover.Guide && file.Kind != discover.Note:
			continue
		case file.IsUsers() && !opts.Global:
			s.PassedOver = "yours, not the project's; --global imports it"
		case !opts.covers(file.AppliesTo):
			continue
		default:
			r.wanted[file] = s
			// The time is taken before the text, so that an edit during the import counts as one after it.
			if info, err := os.Stat(s.Path); err == nil {
				s.Record = index.File{Path: s.Name, Size: info.Size(), Modified: info.ModTime().UnixNano()}
			}
		}
		r.Sources = append(r.Sources, s)
	}
	return r, nil
}

// Consume turns the files of one batch into memories.
func (r *Reading) Consume(ctx context.Context, batch workspace.Batch) error {
	return batch.Each(ctx, func(file *discover.File) {
		if s := r.wanted[file]; s != nil {
			s.read()
		}
	})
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
	case err != nil && s.Kind == discover.Doc: // No agent depends on it.
		s.PassedOver = err.Error()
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
		Name: name, Kind: discover.Guide, Scope: discover.Global, AppliesTo: []string{"."}, Activation: discover.Always,
		Order: 1, Agents: discover.Agents()[:1],
	}}
	s.classify(doc)
	identify(s.Memories, nil, map[string]bool{})
	return s.Memories, nil
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
