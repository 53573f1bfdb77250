package ocm

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// fastCompressionSize is the size from which speed matters more than the last tenth of compression.
const fastCompressionSize = 32 << 20

// A Writer collects members. Nothing appears at its path before [Writer.Commit].
type Writer struct {
	Manifest Manifest // Commit fills in its version and files.

	path    string
	stream  io.Writer // In the place of path.
	limits  Limits
	spool   *spool
	members []Member
	names   map[string]bool
}

// Create starts an archive that will be at path. Close it when done.
func Create(path string, limits Limits) (*Writer, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; name a file to write", path)
	}
	spool, err := newSpool(filepath.Dir(path)) // The temporary folder may be small, or in memory.
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	return &Writer{path: path, limits: limits, spool: spool, names: map[string]bool{}}, nil
}

// CreateOn starts an archive that will be written to a stream. Close it when done.
func CreateOn(stream io.Writer, limits Limits) (*Writer, error) {
	spool, err := newSpool("")
	if err != nil {
		return nil, fmt.Errorf("there is no room to pack the archive: %w; set TMPDIR", err)
	}
	return &Writer{stream: stream, limits: limits, spool: spool, names: map[string]bool{}}, nil
}

// Close discards the temporary file.
func (w *Writer) Close() { w.spool.close() }

// Has reports whether a member was added under a name.
func (w *Writer) Has(name string) bool { return w.names[name] }

// Add makes a member of what fill writes. If fill fails, nothing is added. An archive that lore would refuse to read
// is a [*LimitError].
func (w *Writer) Add(tier, name string, mode fs.FileMode, fill func(io.Writer) error) (Member, error) {
	if err := CheckPath(name); err != nil {
		return Member{}, err
	}
	if w.names[name] {
		return Member{}, fmt.Errorf("duplicate member %q", name)
	}
	member, err := w.spool.add(name, mode.Perm(), fill)
	if err != nil {
		return Member{}, err
	}
	member.Tier = tier
	w.members, w.names[name] = append(w.members, member), true
	return member, w.Room(0)
}

// Room returns a [*LimitError] if the archive cannot take size more bytes.
func (w *Writer) Room(size int64) error { return w.limits.check(len(w.members), w.spool.size+size) }

// Commit writes the archive. A file is written whole or not at all, and is readable by its owner alone.
func (w *Writer) Commit(ctx context.Context, now time.Time, progress Progress) error {
	m := &w.Manifest
	m.FormatVersion, m.CreatedAt = FormatVersion, now.UTC().Format("2006-01-02T15:04:05.000Z")
	m.Files, m.Links, m.Tiers = []File{}, append([]Link{}, m.Links...), append([]string{}, m.Tiers...)
	for _, member := range w.members {
		m.Files = append(m.Files, member.File)
	}
	manifest, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	if len(manifest) > maxManifest {
		return fmt.Errorf("the manifest is past the limit of %s; export fewer files", host.Size(maxManifest))
	}
	level := gzip.DefaultCompression
	if w.spool.size > fastCompressionSize {
		level = gzip.BestSpeed
	}
	write := func(file io.Writer) error {
		buffered := bufio.NewWriterSize(file, 64<<10)
		zipped, _ := gzip.NewWriterLevel(buffered, level) // The level is valid.
		out := tar.NewWriter(zipped)
		put := func(name string, mode fs.FileMode, size int64, content io.Reader) error {
			header := &tar.Header{
				Typeflag: tar.TypeReg, Name: name, Mode: int64(mode), Size: size, ModTime: now.Truncate(time.Second),
			}
			if err := out.WriteHeader(header); err != nil {
				return err
			}
			_, err := io.Copy(out, Interruptible(ctx, content))
			return err
		}
		err := put(manifestName, 0o644, int64(len(manifest)), bytes.NewReader(manifest))
		var done int64
		for i := 0; i < len(w.members) && err == nil; i++ {
			member := w.members[i]
			err = put(member.Path, member.Mode, member.Size, progress.watch(member.Open(), &done, w.spool.size))
		}
		if err != nil {
			return err
		}
		return errors.Join(out.Close(), zipped.Close(), buffered.Flush())
	}
	if w.stream != nil {
		return write(w.stream)
	}
	return host.Replace(w.path, 0o600, write)
}
