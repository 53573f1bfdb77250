// Package evidence reads a project's code on behalf of a model, or to check what a model said. It reaches only tracked
// files inside the project, never one that is meant for credentials, and redacts what it returns.
package evidence

import (
	"bytes"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/base/source"
	"github.com/lore/lore/internal/guidance/workspace"
)

// RecordName is the name of the review record. It quotes the guidance, and so is no evidence.
const RecordName = ".lore-review.json"

var (
	errNotTracked = errors.New("no tracked file has this path")
	errBinary     = errors.New("it is not text")
)

// A Tree is the tracked files of a project. It is safe for concurrent use. Paths are relative, with slashes.
type Tree struct {
	ws      *workspace.Workspace
	commit  string
	tracked func() []string // Sorted.
}

// Open returns the tracked files of a workspace. It asks git only when they are first needed.
func Open(ctx context.Context, ws *workspace.Workspace) *Tree {
	t := &Tree{ws: ws}
	if _, atCommit := ws.FS().(*source.Snapshot); atCommit {
		t.commit = source.Revision(ws.FS())
	}
	t.tracked = sync.OnceValue(func() []string {
		names := slices.DeleteFunc(repository.Tracked(ctx, ws.Env, ws.Root), func(name string) bool {
			return name == RecordName || secret.IsCredentialFile(name) || ws.Excludes(name)
		})
		slices.Sort(names)
		return names
	})
	return t
}

func (t *Tree) has(name string) bool {
	_, found := slices.BinarySearch(t.tracked(), name)
	return found
}

// Lines returns a file's lines, redacted.
func (t *Tree) Lines(name string) ([]string, error) {
	files, full := host.Mount(t.ws.Root, t.ws.FS()), filepath.Join(t.ws.Root, filepath.FromSlash(name))
	if !t.has(name) || files.RealPath(full) != full { // A link may have taken the place of the file or its folder.
		return nil, errNotTracked
	}
	data, err := files.ReadFile(full, document.MaxBytes)
	if err != nil {
		return nil, host.Cause(err)
	}
	if isMarkdown(name) { // It may have <private> blocks.
		doc, err := document.Parse(data)
		if err != nil {
			return nil, err
		}
		return doc.Lines, nil
	}
	if data = host.Decode(data); bytes.IndexByte(data, 0) >= 0 {
		return nil, errBinary
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	text = secret.Replace(text, secret.Find(text), func(m secret.Match) string {
		return "[REDACTED]" + strings.Repeat("\n", strings.Count(text[m.Start:m.End], "\n"))
	})
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n"), nil
}

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".mdc", ".mdx"}, path.Ext(name))
}

// List returns the names in a folder. Those of folders end in a slash.
func (t *Tree) List(dir string) (names []string) {
	prefix := strings.TrimPrefix(path.Clean(dir)+"/", "./")
	start, _ := slices.BinarySearch(t.tracked(), prefix)
	for _, file := range t.tracked()[start:] {
		rest, inside := strings.CutPrefix(file, prefix)
		if !inside {
			break
		}
		if folder, _, isFolder := strings.Cut(rest, "/"); isFolder {
			rest = folder + "/"
		}
		names = append(names, rest)
	}
	return slices.Compact(names)
}

// Named returns the files whose path holds a text.
func (t *Tree) Named(text string) []string {
	return slices.DeleteFunc(slices.Clone(t.tracked()), func(name string) bool { return !strings.Contains(name, text) })
}

// Holding returns the files that hold a text before they are redacted. The caller must look for it again in their
// [Tree.Lines] before it says so, or a secret could be guessed piece by piece.
func (t *Tree) Holding(ctx context.Context, text string) []string {
	names := repository.FilesWith(ctx, t.ws.Env, t.ws.Root, t.commit, text)
	return slices.DeleteFunc(names, func(name string) bool { return !t.has(name) })
}

// Absent reports whether a name is no path of the project, and stands in no file but Markdown.
func (t *Tree) Absent(ctx context.Context, name string) bool {
	name = strings.Trim(strings.TrimPrefix(strings.TrimSuffix(name, "()"), "./"), "/")
	if name == "" || len(t.tracked()) == 0 || secret.IsCredentialFile(name) {
		return false
	}
	isPath := slices.ContainsFunc(t.tracked(),
		func(file string) bool { return strings.Contains("/"+file+"/", "/"+name+"/") })
	if isPath {
		return false
	}
	// A comment or a script may still name a file that is gone.
	return strings.Contains(name, "/") ||
		!slices.ContainsFunc(t.Holding(ctx, name), func(file string) bool { return !isMarkdown(file) })
}
