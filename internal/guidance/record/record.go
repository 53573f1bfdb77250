// Package record reads and writes .lore-review.json: the tasks that a model has done, and what it found. The file is
// meant to be committed, so it is sorted and has one entry a line.
package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/evidence"
	"github.com/lore/lore/internal/guidance/workspace"
)

// Name is the file's name. It lies at the project's root.
const Name = evidence.RecordName

const (
	format   = 1
	maxBytes = 16 << 20
)

// A Record is the content of the file.
type Record struct {
	Format   int       `json:"lore_review"`
	Tasks    []Task    `json:"tasks"`
	Findings []Finding `json:"findings"`
}

// A Task is one that a reader has finished.
type Task struct {
	Kind   string   `json:"kind"`
	Paths  []string `json:"paths"`
	Key    string   `json:"key"` // A hash of the guidance and evidence that were sent.
	Reader string   `json:"reader"`
	// Looked holds a hash of each further file that the reader read.
	Looked map[string]string `json:"looked,omitempty"`
}

// The kinds of finding.
const (
	Conflict = "conflict" // Two statements disagree.
	Fact     = "fact"     // A statement disagrees with the code.
)

// A Finding is what a reader found, with quotes that lore has checked.
type Finding struct {
	Kind   string `json:"kind"`
	A      Quote  `json:"a"`
	B      *Quote `json:"b,omitempty"`
	Absent string `json:"absent,omitempty"` // In place of B: a name that exists nowhere.
	Why    string `json:"why"`              // The model's words, which are not to be trusted.
	Sure   bool   `json:"sure"`
}

// Read returns the record of a workspace. An absent file is an empty record. An error names the file.
func Read(ws *workspace.Workspace) (r Record, err error) {
	files, path := host.Mount(ws.Root, ws.FS()), filepath.Join(ws.Root, Name)
	if info, err := files.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return r, fmt.Errorf("%s is a link or a folder; replace it with a file", Name)
	}
	data, err := files.ReadFile(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil {
		r, err = Parse(data)
	}
	if err != nil {
		return Record{}, fmt.Errorf("%s %w", Name, err)
	}
	return r, nil
}

// Parse reads a record's text. An error is a phrase that follows the file's name.
func Parse(data []byte) (r Record, err error) {
	data = host.Decode(data)
	if bytes.Contains(data, []byte("\n<<<<<<< ")) || bytes.HasPrefix(data, []byte("<<<<<<< ")) {
		return r, errors.New("has merge markers; keep the entries of both sides, and remove the markers")
	}
	err = json.Unmarshal(data, &r)
	switch {
	case r.Format > format:
		return Record{}, fmt.Errorf("has format %d, and this lore reads up to %d; upgrade lore", r.Format, format)
	case err != nil:
		return Record{}, fmt.Errorf("is damaged (%w); restore it, or delete it and review again", err)
	case r.Format < 1 || slices.ContainsFunc(r.Findings, Finding.isMalformed):
		return Record{}, errors.New("is not a review record; restore it, or delete it and review again")
	}
	return r, nil
}

func (f Finding) isMalformed() bool {
	complete := f.Kind == Conflict && f.B != nil || f.Kind == Fact && (f.B != nil || f.Absent != "")
	return !complete || f.A.Path == ""
}

// Write replaces the record of the project at root, in one step.
func (r Record) Write(root string) error {
	return host.WriteFile(filepath.Join(root, Name), r.Bytes(), 0o644)
}

// Bytes returns the record's text.
func (r Record) Bytes() []byte {
	tasks := slices.SortedFunc(slices.Values(r.Tasks), func(a, b Task) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), slices.Compare(a.Paths, b.Paths), cmp.Compare(a.Key, b.Key))
	})
	findings := slices.SortedStableFunc(slices.Values(r.Findings), Compare)
	return fmt.Appendf(nil, "{\n  \"lore_review\": %d,\n  \"tasks\": [%s\n  ],\n  \"findings\": [%s\n  ]\n}\n",
		format, oneALine(tasks), oneALine(findings))
}

// Compare orders findings by their places. Two at the same places are equal.
func Compare(x, y Finding) int {
	b := func(f Finding) Quote { return *cmp.Or(f.B, &Quote{Path: f.Absent}) }
	return cmp.Or(x.A.compare(y.A), b(x).compare(b(y)))
}

func oneALine[T any](entries []T) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for i, entry := range entries {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString("\n    ")
		_ = encoder.Encode(entry) // Strings, numbers and lists always encode.
		text.Truncate(text.Len() - len("\n"))
	}
	return text.Bytes()
}
