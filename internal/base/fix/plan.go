// Package fix carries out the fixes that findings offer. A [Plan] is a value: it is printed as a diff, or applied.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/report"
	"github.com/lore/lore/internal/base/textdiff"
)

var (
	errChanged = errors.New("it has changed since it was read")
	errOutside = errors.New("it lies outside the project")
)

// A Plan is the new texts of some files of one project.
type Plan struct {
	Root    string
	Refused map[string]error // The files that cannot be edited, by name.

	before, after map[string][]byte // A file that is to be made has nil before.
}

// NewPlan returns an empty plan for the project at root.
func NewPlan(root string) *Plan {
	return &Plan{Root: root, Refused: map[string]error{}, before: map[string][]byte{}, after: map[string][]byte{}}
}

// Add takes in the fixes of some findings, and reports whether there were any. read returns the text that the findings
// were made from, or nil for a file that does not exist. Of two fixes that touch one line, the second waits for the
// next call, whose findings must be made from [Plan.Texts].
func (p *Plan) Add(findings []report.Finding, read func(name string) []byte) bool {
	edits, touched := map[string][]report.Edit{}, map[report.Place]bool{}
	line := func(edit report.Edit) report.Place { return report.Place{Path: edit.Path, Line: edit.Line} }
	waits := func(edit report.Edit) bool { return touched[line(edit)] || p.Refused[edit.Path] != nil }
	for _, f := range findings {
		if f.Fix == nil || slices.ContainsFunc(f.Fix.Edits, waits) {
			continue
		}
		for _, edit := range f.Fix.Edits {
			edits[edit.Path], touched[line(edit)] = append(edits[edit.Path], edit), true
		}
	}
	for name, list := range edits {
		text := read(name)
		after, err := Edit(text, list)
		if err != nil {
			p.Refused[name] = err
			continue
		}
		if _, known := p.after[name]; !known {
			p.before[name] = text
		}
		p.after[name] = after
	}
	return len(edits) > 0
}

// Texts returns the new text of each file, by its name in the project.
func (p *Plan) Texts() map[string][]byte { return p.after }

// Names returns the names of the files that change, sorted.
func (p *Plan) Names() []string { return slices.Sorted(maps.Keys(p.after)) }

// Diff returns how one file changes, under a label. show turns its bytes into the text that may be printed.
func (p *Plan) Diff(name, label string, show func([]byte) string) string {
	return textdiff.Unified(label, show(p.before[name]), show(p.after[name]))
}

// Apply writes each file whole or not at all. One that cannot be written moves to Refused, and the rest go on.
func (p *Plan) Apply() {
	for _, name := range p.Names() {
		if err := p.write(name); err != nil {
			p.Refused[name] = err
			delete(p.after, name)
		}
	}
}

func (p *Plan) write(name string) error {
	path, mode := filepath.Join(p.Root, filepath.FromSlash(name)), fs.FileMode(0o644)
	if !filepath.IsLocal(filepath.FromSlash(name)) || !host.Within(p.Root, host.RealPath(filepath.Dir(path))) {
		return errOutside
	}
	switch info, err := os.Lstat(path); {
	case p.before[name] == nil && errors.Is(err, fs.ErrNotExist):
	case err != nil || p.before[name] == nil || !info.Mode().IsRegular() || info.Size() != int64(len(p.before[name])):
		return errChanged
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("it is read-only")
	default:
		if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, p.before[name]) {
			return errChanged
		}
		mode = info.Mode().Perm()
	}
	if err := host.WriteFile(path, p.after[name], mode); err != nil {
		return fmt.Errorf("it cannot be written: %w", host.Cause(err))
	}
	return nil
}
