// Package source gives a project's files as an [fs.FS]: as they were at a commit, or with an editor's unsaved texts.
// [host.Mount] puts one in the place of the project's folder.
package source

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// A layer is a tree of entries that lies over a folder of the disk. It follows none of its own links, which
// [host.Files] does for it, and it does not change once it is built.
type layer struct {
	root    string
	entries map[string]*entry // By slash-separated path.
}

// An entry is a file, link or folder of a layer. It is its own [fs.FileInfo].
type entry struct {
	name     string
	mode     fs.FileMode
	content  content  // Nil for a folder.
	children []string // The names of the layer's entries in a folder.
	showDisk bool     // In a folder, the disk supplies the names that the layer lacks.
	onDisk   bool     // The entry only stands for what the disk has at its path.
}

// content is the bytes of a file, or the target of a link.
type content interface {
	size() int64
	read() ([]byte, error)
}

func newLayer(root string) *layer {
	return &layer{root, map[string]*entry{".": {name: filepath.Base(root), mode: fs.ModeDir | 0o755}}}
}

// add puts an entry at a path, with the folders above it, unless that path is taken or lies below a file.
func (l *layer) add(name string, e *entry) {
	if l.entries[name] != nil || !fs.ValidPath(name) {
		return
	}
	dir := path.Dir(name)
	if l.entries[dir] == nil {
		l.add(dir, &entry{mode: fs.ModeDir | 0o755})
	}
	if parent := l.entries[dir]; parent != nil && parent.IsDir() {
		e.name = path.Base(name)
		l.entries[name], parent.children = e, append(parent.children, e.name)
	}
}

// folder returns the layer as a file system that follows links.
func (l *layer) folder() host.Folder { return host.Mount(l.root, l).Folder(l.root) }

// find returns the entry at a path, or else the path on the disk that supplies it.
func (l *layer) find(name string) (e *entry, diskPath string, err error) {
	nearest := name
	for l.entries[nearest] == nil {
		nearest = path.Dir(nearest)
	}
	switch e = l.entries[nearest]; {
	case nearest == name && !e.onDisk:
		return e, "", nil
	case e.onDisk || e.showDisk:
		return nil, l.diskPath(name), nil
	}
	return nil, "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (l *layer) diskPath(name string) string { return filepath.Join(l.root, filepath.FromSlash(name)) }

func (l *layer) Stat(name string) (fs.FileInfo, error) { return l.Lstat(name) }

func (l *layer) Lstat(name string) (fs.FileInfo, error) {
	e, diskPath, err := l.find(name)
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return os.Lstat(diskPath)
	}
	return e, nil
}

func (l *layer) ReadLink(name string) (string, error) {
	e, diskPath, err := l.find(name)
	switch {
	case err != nil:
		return "", err
	case e == nil:
		return os.Readlink(diskPath)
	case e.mode.Type() != fs.ModeSymlink:
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := e.content.read()
	return string(target), err
}

func (l *layer) ReadDir(name string) ([]fs.DirEntry, error) {
	e, diskPath, err := l.find(name)
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return os.ReadDir(diskPath)
	case !e.IsDir():
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrInvalid}
	}
	byName := map[string]fs.DirEntry{}
	if e.showDisk {
		saved, _ := os.ReadDir(l.diskPath(name)) // The folder may be in the layer alone.
		for _, child := range saved {
			byName[child.Name()] = child
		}
	}
	for _, child := range e.children {
		if info, err := l.Lstat(path.Join(name, child)); err == nil {
			byName[child] = fs.FileInfoToDirEntry(info)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b fs.DirEntry) int {
		return strings.Compare(a.Name(), b.Name())
	}), nil
}

func (l *layer) Open(name string) (fs.File, error) {
	e, diskPath, err := l.find(name)
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return os.Open(diskPath)
	case e.IsDir():
		children, err := l.ReadDir(name)
		return &openFolder{openFile{e, bytes.NewReader(nil)}, children}, err
	}
	data, err := e.content.read()
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return openFile{e, bytes.NewReader(data)}, nil
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

func (e *entry) Size() int64 {
	if e.content == nil {
		return 0
	}
	return e.content.size()
}

type openFile struct {
	info fs.FileInfo
	io.Reader
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openFile) Close() error               { return nil }

type openFolder struct {
	openFile
	unread []fs.DirEntry
}

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	read := f.unread[:n]
	f.unread = f.unread[n:]
	return read, nil
}
