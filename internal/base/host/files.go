package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// Files reads by absolute path. The zero value is the disk; [Mount] replaces one folder of it. Links are followed
// into and out of that folder.
type Files struct {
	root    string
	mounted fs.FS
}

// Mount returns the disk with files in place of the folder root, which is a real path. The root's .git and .hg stay
// those of the disk, because they say what the folder is and are no part of its content. Nil files mounts nothing.
func Mount(root string, files fs.FS) Files {
	if f, ok := files.(interface{ unwrap() Folder }); ok && f.unwrap().dir == root {
		return f.unwrap().files // It is mounted there already.
	}
	return Files{root, files}
}

// inMount returns a path's name in the mounted file system, if it lies there.
func (f Files) inMount(path string) (name string, ok bool) {
	if f.mounted == nil || !Within(f.root, path) {
		return "", false
	}
	if path == f.root {
		return ".", true
	}
	name = filepath.ToSlash(strings.TrimPrefix(path[len(f.root):], separator))
	first, _, _ := strings.Cut(name, "/")
	return name, first != ".git" && first != ".hg"
}

// route answers a question about a path from the mount or from the disk, whichever the path leads to. With follow, a
// link in its last component counts too.
func route[T any](
	f Files, path string, follow bool, mounted func(fs.FS, string) (T, error), disk func(string) (T, error),
) (none T, err error) {
	if f.mounted == nil || !filepath.IsAbs(path) {
		return disk(path)
	}
	resolved, err := f.resolve(path, follow)
	if err != nil {
		return none, &fs.PathError{Op: "open", Path: path, Err: Cause(err)}
	}
	if name, ok := f.inMount(resolved); ok {
		return mounted(f.mounted, name)
	}
	return disk(resolved)
}

// resolve replaces the links in an absolute path, one component at a time. Without follow, it leaves the last one.
func (f Files) resolve(path string, follow bool) (string, error) {
	done, rest := f.start(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, separator)
		next := filepath.Join(done, name)
		if rest == "" && !follow {
			return next, nil
		}
		target, err := f.linkTarget(next)
		switch {
		case err != nil:
			return "", err
		case target == "":
			done = next
			continue
		case links == maxLinks:
			return "", syscall.ELOOP
		case filepath.IsAbs(target):
			done, target = f.start(target)
		}
		links++
		rest = strings.Trim(target+separator+rest, separator)
	}
	return done, nil
}

// start splits an absolute path into a beginning that is known to have no link, and the rest.
func (f Files) start(path string) (done, rest string) {
	done = filepath.VolumeName(path) + separator
	if Within(f.root, path) {
		done = f.root
	}
	return done, strings.Trim(path[min(len(done), len(path)):], separator)
}

// linkTarget returns "" for what is no link. The folders above path are no links.
func (f Files) linkTarget(path string) (string, error) {
	lstat, readLink := os.Lstat, os.Readlink
	if name, ok := f.inMount(path); ok {
		path = name
		lstat = func(name string) (fs.FileInfo, error) { return fs.Lstat(f.mounted, name) }
		readLink = func(name string) (string, error) { return fs.ReadLink(f.mounted, name) }
	}
	info, err := lstat(path)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return "", err
	}
	target, err := readLink(path)
	return filepath.FromSlash(target), err
}

// Open is [os.Open].
func (f Files) Open(path string) (fs.File, error) {
	return route(f, path, true, fs.FS.Open, func(path string) (fs.File, error) { return os.Open(path) })
}

// Stat is [os.Stat].
func (f Files) Stat(path string) (fs.FileInfo, error) { return route(f, path, true, fs.Stat, os.Stat) }

// Lstat is [os.Lstat].
func (f Files) Lstat(path string) (fs.FileInfo, error) {
	return route(f, path, false, fs.Lstat, os.Lstat)
}

// ReadLink is [os.Readlink].
func (f Files) ReadLink(path string) (string, error) {
	return route(f, path, false, fs.ReadLink, os.Readlink)
}

// ReadDir is [os.ReadDir].
func (f Files) ReadDir(path string) ([]fs.DirEntry, error) {
	return route(f, path, true, fs.ReadDir, os.ReadDir)
}

// EachEntry visits a folder's entries in no order, with the type bits of each. It costs less than ReadDir.
func (f Files) EachEntry(dir string, visit func(name string, kind fs.FileMode)) error {
	if f.mounted == nil {
		return eachEntry(dir, visit)
	}
	entries, err := f.ReadDir(dir)
	for _, entry := range entries {
		visit(entry.Name(), entry.Type())
	}
	return err
}

// Exists reports whether anything has this path, even a link that leads nowhere.
func (f Files) Exists(path string) bool {
	_, err := f.Lstat(path)
	return err == nil
}

// RealPath makes a path absolute, and resolves its links if it exists.
func (f Files) RealPath(path string) string {
	if f.mounted == nil || !filepath.IsAbs(path) {
		return RealPath(path)
	}
	if resolved, err := f.resolve(path, true); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

// ReadFile reads a regular file of at most limit bytes. A pipe or a device is refused before it is opened, since
// reading one may never end. Errors are of type *fs.PathError.
func (f Files) ReadFile(path string, limit int64) ([]byte, error) {
	info, err := f.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	case info.Size() > limit:
		return nil, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("past the size limit of %s", Size(limit))}
	}
	file, err := f.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // The file was shortened in the meantime.
	}
	return data[:n], err
}
