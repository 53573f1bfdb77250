package source

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
)

// A Snapshot is a project's files at a commit. It is safe for concurrent use.
type Snapshot struct {
	host.Folder
	commit  string
	objects *repository.Objects
	leftOut func() []string // What a sparse checkout does not have.

	mutex   sync.Mutex
	failure error
}

// Commit returns the files that the folder root held at a commit. Root may be any folder of a checkout. What a commit
// cannot hold comes from the disk: the files that git ignores, such as CLAUDE.local.md, and what is in a submodule.
// Content is read from git on demand, until ctx ends or the snapshot is closed.
func Commit(ctx context.Context, env host.Env, root, commit string) (*Snapshot, error) {
	root = host.RealPath(root)
	tracked, err := repository.FilesAt(ctx, env, root, commit)
	if err != nil {
		return nil, err
	}
	ignored, err := repository.Ignored(ctx, env, root)
	if err != nil {
		return nil, err
	}
	l := newLayer(root)
	s := &Snapshot{
		Folder: l.folder(), commit: commit, objects: repository.OpenObjects(ctx, env, root),
		leftOut: sync.OnceValue(func() []string { return repository.LeftOut(ctx, env, root) }),
	}
	for _, file := range tracked {
		if file.Mode.IsDir() {
			l.add(file.Path, &entry{mode: file.Mode, showDisk: true})
		} else {
			l.add(file.Path, &entry{mode: file.Mode, content: &blob{snapshot: s, file: file}})
		}
	}
	for _, name := range ignored {
		l.add(name, &entry{onDisk: true})
	}
	return s, nil
}

// Optional runs reads whose failure does not make a snapshot incomplete, such as those of code that a partial clone
// may lack. No other read may run meanwhile.
func Optional(files fs.FS, read func()) {
	s, ok := files.(*Snapshot)
	if !ok {
		read()
		return
	}
	before := s.failure
	read()
	s.failure = before
}

// Revision returns the commit from which the history of files starts: a snapshot's own, and otherwise HEAD.
func Revision(files fs.FS) string {
	if s, ok := files.(*Snapshot); ok {
		return s.commit
	}
	return "HEAD"
}

// Close stops git. It returns an error if git could not supply a file that was asked for, in which case whatever was
// concluded from the snapshot is incomplete.
func (s *Snapshot) Close() error {
	s.objects.Close()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.failure
}

// fail keeps the first failure for Close. A file that a sparse checkout leaves out is not checked today either, so it
// is no loss.
func (s *Snapshot) fail(name string, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.failure == nil && !slices.Contains(s.leftOut(), name) {
		const advice = "a partial clone needs that commit's files, so clone without --filter"
		s.failure = fmt.Errorf("%s at %.12s: %w; %s", name, s.commit, err, advice)
	}
}

// A blob is a tracked file's content. Even its size is asked for late, since a partial clone may lack the object.
type blob struct {
	snapshot *Snapshot
	file     repository.TrackedFile
	measure  sync.Once
	bytes    int64
}

func (b *blob) size() int64 {
	b.measure.Do(func() {
		var err error
		if b.bytes, err = b.snapshot.objects.Size(b.file.Object); err != nil {
			b.snapshot.fail(b.file.Path, err)
		}
	})
	return b.bytes
}

func (b *blob) read() ([]byte, error) {
	data, err := b.snapshot.objects.Read(b.file.Object)
	if err != nil {
		b.snapshot.fail(b.file.Path, err)
	}
	return data, err
}
