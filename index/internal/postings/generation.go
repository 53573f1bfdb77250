package postings

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/index/internal/terms"
	"github.com/lore/lore/internal/base/host"
)

// On disk, an index is a series of generations that never change once written, because scorch lets nobody read an
// index that is open for writing. The manifest names the current one.
const (
	manifestName = "current.json"
	folderPrefix = "generation-"
)

type manifest struct {
	Version int              `json:"version"`
	Stamp   string           `json:"stamp"`  // The state of the store that the generation holds.
	Folder  string           `json:"folder"` // Beside the manifest.
	Sizes   map[string]int64 `json:"sizes"`  // Of its files.
	Docs    int              `json:"docs"`
}

// sealTime is the modification time that every file of a finished generation is given. A later write changes the time,
// which shows damage cheaply: scorch can read a damaged file without an error, and a checksum costs more than a search.
func sealTime() time.Time { return time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC) }

// Open opens the current generation in dir for reading, and returns the stamp that [Publish] gave it. It fails when
// there is none, or when it is damaged or obsolete.
func Open(dir string) (x *Index, stamp string, err error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, "", err
	}
	err = Guard(func() (err error) {
		if x, err = open(filepath.Join(dir, m.Folder), true); err != nil {
			return err
		}
		// When scorch cannot load a segment, it falls back to an older state and reports success.
		if docs, err := x.Len(); docs != m.Docs || err != nil {
			return errors.Join(errors.New("the search index is damaged: it has lost documents"), x.Close())
		}
		return nil
	})
	return x, m.Stamp, err
}

// Guard runs code that reads an index, and turns the panic or memory fault that a damaged one causes into an error.
func Guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the search index is damaged: %v", fault)
		}
	}()
	return read()
}

func readManifest(dir string) (m manifest, err error) {
	data, err := host.ReadFile(filepath.Join(dir, manifestName), 1<<20)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	if err != nil || m.Version != terms.Version || !filepath.IsLocal(m.Folder) || len(m.Sizes) == 0 {
		return m, errors.New("the search index is damaged or obsolete")
	}
	return m, m.checkFiles(dir)
}

// checkFiles fails if a file of the generation has changed since it was sealed.
func (m manifest) checkFiles(dir string) error {
	for name, size := range m.Sizes {
		info, err := os.Stat(filepath.Join(dir, m.Folder, name))
		if err != nil || info.Size() != size || !info.ModTime().Equal(sealTime()) {
			return fmt.Errorf("the search index is damaged: %s has changed", name)
		}
	}
	return nil
}

// A Change says, given the ids that an index holds, which documents to add and which to remove.
type Change func(held map[string]bool) (add iter.Seq2[Doc, error], remove []string, err error)

// Publish makes a new generation current. It starts from the current one, unless that is unusable. With fresh, it
// starts from nothing and leaves no older one. The caller must keep other writers out.
func Publish(ctx context.Context, dir, stamp string, fresh bool, change Change) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(dir, folderPrefix)
	if err != nil {
		return err
	}
	next := manifest{Version: terms.Version, Stamp: stamp, Folder: filepath.Base(folder)}
	previous, err := readManifest(dir)
	if err == nil && !fresh {
		err = Guard(func() (err error) {
			if err = inherit(dir, previous, folder); err == nil {
				next.Docs, err = fill(ctx, folder, change)
			}
			return err
		})
	}
	if (err != nil || fresh) && ctx.Err() == nil {
		if err = os.RemoveAll(folder); err == nil {
			next.Docs, err = fill(ctx, folder, change)
		}
	}
	if err = errors.Join(err, ctx.Err()); err == nil {
		err = seal(dir, next)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	if fresh {
		sweep(dir, folderPrefix, next.Folder)
	} else {
		sweep(dir, folderPrefix, next.Folder, previous.Folder) // A reader may be about to open the previous one.
	}
	return nil
}

// inherit starts a generation as a copy of another. Segments never change, so they are shared.
func inherit(dir string, from manifest, folder string) error {
	for name := range from.Sizes {
		source, target := filepath.Join(dir, from.Folder, name), filepath.Join(folder, name)
		if strings.HasSuffix(name, ".zap") && os.Link(source, target) == nil {
			continue
		}
		data, err := os.ReadFile(source)
		if err == nil {
			err = os.WriteFile(target, data, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func fill(ctx context.Context, folder string, change Change) (docs int, err error) {
	x, err := open(folder, false)
	if err != nil {
		return 0, err
	}
	var live []string
	defer func() {
		if err = errors.Join(err, x.Close()); err == nil {
			sweep(folder, "", live...)
		}
	}()
	held, err := x.IDs()
	if err != nil {
		return 0, err
	}
	add, remove, err := change(held)
	if err != nil {
		return 0, err
	}
	if err := x.update(ctx, add, remove); err != nil {
		return 0, err
	}
	if err := x.merge(ctx); err != nil {
		return 0, err
	}
	live = x.files()
	return x.Len()
}

func seal(dir string, m manifest) error {
	entries, err := os.ReadDir(filepath.Join(dir, m.Folder))
	if err != nil {
		return err
	}
	m.Sizes = map[string]int64{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if err := os.Chtimes(filepath.Join(dir, m.Folder, entry.Name()), sealTime(), sealTime()); err != nil {
			return err
		}
		m.Sizes[entry.Name()] = info.Size()
	}
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return host.WriteFile(filepath.Join(dir, manifestName), data, 0o600)
}

// sweep removes the entries whose names have a prefix, except those to keep. Others may be the user's, since a store
// can be in any folder. Whatever it cannot remove now is tried again next time.
func sweep(dir, prefix string, keep ...string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && !slices.Contains(keep, entry.Name()) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
