package host

import (
	"io/fs"
	"path/filepath"
)

// A Folder is one folder of [Files] as an [fs.FS]. As with [os.DirFS], a link may lead out of it.
type Folder struct {
	files Files
	dir   string
}

// Folder returns the file system that is rooted at an absolute path.
func (f Files) Folder(dir string) Folder { return Folder{f, dir} }

// unwrap lets [Mount] recognise a Folder, even one that another type embeds.
func (f Folder) unwrap() Folder { return f }

// Open implements [fs.FS].
func (f Folder) Open(name string) (fs.File, error) { return inFolder(f, name, f.files.Open) }

// Stat implements [fs.StatFS].
func (f Folder) Stat(name string) (fs.FileInfo, error) { return inFolder(f, name, f.files.Stat) }

// Lstat implements [fs.ReadLinkFS].
func (f Folder) Lstat(name string) (fs.FileInfo, error) { return inFolder(f, name, f.files.Lstat) }

// ReadLink implements [fs.ReadLinkFS].
func (f Folder) ReadLink(name string) (string, error) { return inFolder(f, name, f.files.ReadLink) }

// ReadDir implements [fs.ReadDirFS].
func (f Folder) ReadDir(name string) ([]fs.DirEntry, error) {
	return inFolder(f, name, f.files.ReadDir)
}

func inFolder[T any](f Folder, name string, call func(path string) (T, error)) (none T, err error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return none, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return call(filepath.Join(f.dir, local))
}
