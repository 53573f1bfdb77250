// Package glob matches patterns that a repository wrote, at a bounded cost.
package glob

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/internal/base/host"
)

const (
	maxLength       = 1024
	maxAlternatives = 1024
	folderCost      = 10 // Opening a folder costs about as much as listing this many entries.
)

// The reasons why a walk finds less than the pattern names.
var (
	ErrPattern = errors.New("is not a valid glob, or is too intricate")
	ErrBudget  = errors.New("covers too many files to search; narrow it")
)

// Valid reports whether a pattern is well formed, and cheap enough to match.
func Valid(pattern string) bool {
	alternatives := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		alternatives *= 1 + strings.Count(group, ",")
		if alternatives > maxAlternatives {
			return false
		}
	}
	return len(pattern) <= maxLength && doublestar.ValidatePattern(pattern)
}

// A Budget is the number of directory entries that walks may still visit.
type Budget int

// Spend charges for a folder with so many entries, and reports whether the budget covered it.
func (b *Budget) Spend(entries int) bool {
	*b -= Budget(folderCost + entries)
	return *b >= 0
}

// Find returns what a slash-separated pattern matches from dir, sorted, without folders. A wildcard enters no linked
// folder. Past the budget, it returns the matches so far with ErrBudget.
func (b *Budget) Find(ctx context.Context, files host.Files, dir, pattern string) (paths []string, err error) {
	if !Valid(pattern) {
		return nil, ErrPattern
	}
	base, rest := doublestar.SplitPattern(pattern)
	base = filepath.FromSlash(base)
	if !filepath.IsAbs(base) {
		base = filepath.Join(dir, base)
	}
	folder := budgetedFS{files.Folder(base), ctx, b}
	matches, _ := doublestar.Glob(folder, rest, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	for _, match := range matches {
		paths = append(paths, filepath.Join(base, match))
	}
	slices.Sort(paths)
	if *b < 0 {
		err = ErrBudget
	}
	return slices.Compact(paths), err
}

// budgetedFS is a file system that fails once the budget is spent or the context ends.
type budgetedFS struct {
	fs.FS
	ctx    context.Context
	budget *Budget
}

func (m budgetedFS) Stat(name string) (fs.FileInfo, error) {
	if m.ctx.Err() != nil || !m.budget.Spend(0) {
		return nil, ErrBudget
	}
	return fs.Stat(m.FS, name)
}

func (m budgetedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if m.ctx.Err() != nil || *m.budget < 0 {
		return nil, ErrBudget
	}
	entries, err := fs.ReadDir(m.FS, name)
	m.budget.Spend(len(entries))
	return entries, err
}

// Escape returns a pattern that matches text and nothing else.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune(`*?[]{}\`, r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
