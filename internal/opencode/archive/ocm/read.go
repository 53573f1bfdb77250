package ocm

import (
	"archive/tar"
	"bufio"
	"compress/flate"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

const (
	maxManifest = 48 << 20
	// maxStray bounds what the manifest does not account for: unlisted members, one member's headers, final padding.
	maxStray = 16 << 20
)

// A LimitError is an archive past its [Limits].
type LimitError struct {
	Limit string // Such as "8 GiB".
	flag  string
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("it unpacks past the limit of %s; if it is no unpacking bomb, raise %s", e.Limit, e.flag)
}

func (l Limits) check(members int, bytes int64) error {
	switch {
	case members > l.Members:
		return &LimitError{fmt.Sprintf("%d members", l.Members), "--max-members"}
	case bytes > l.Bytes || bytes < 0: // A sum can overflow.
		return &LimitError{host.Size(l.Bytes), "--max-size"}
	}
	return nil
}

// An Archive has been read to its end, and every checksum in it holds.
type Archive struct {
	Manifest Manifest
	Unlisted []string // Members that the manifest does not list. They are never used.

	spool   *spool
	members map[string]Member
}

// ReadOptions say how to open an archive.
type ReadOptions struct {
	Limits   Limits
	Keep     func(path string) bool // Which members will be read. The others are only verified.
	Progress Progress
}

// Open verifies the archive at path. An error names the file and the cause. Close the archive when done.
func Open(ctx context.Context, path string, options ReadOptions) (*Archive, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; name an .ocm archive", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	archive, err := read(Interruptible(ctx, options.Progress.watch(file, new(int64), info.Size())), options)
	if err != nil {
		return nil, fmt.Errorf("%s is refused: %w", path, err)
	}
	return archive, nil
}

// Close discards the members' content.
func (a *Archive) Close() { a.spool.close() }

// Member returns a member that the manifest lists, and that was kept.
func (a *Archive) Member(path string) (Member, bool) {
	member, ok := a.members[path]
	return member, ok && member.spool != nil && member.Tier != ""
}

// Tier returns the members of a tier that were kept, in the manifest's order.
func (a *Archive) Tier(tier string) (members []Member) {
	for _, file := range a.Manifest.Files {
		if member, ok := a.Member(file.Path); ok && file.Tier == tier {
			members = append(members, member)
		}
	}
	return members
}

// Bytes returns the content, if it is no larger than limit.
func (m Member) Bytes(limit int64) ([]byte, error) {
	if m.Size > limit {
		return nil, fmt.Errorf("%s is past the size limit of %s", m.Path, host.Size(limit))
	}
	data := make([]byte, m.Size)
	_, err := io.ReadFull(m.Open(), data)
	return data, err
}

// reader is the state of one pass over the tar.
type reader struct {
	*Archive
	ReadOptions
	listed       map[string]File // Nil until the manifest has been seen.
	count        int
	bytes, stray int64
}

func read(file io.Reader, options ReadOptions) (*Archive, error) {
	spool, err := newSpool("")
	if err != nil {
		return nil, fmt.Errorf("there is no room to unpack it: %w; set TMPDIR", err)
	}
	r := &reader{Archive: &Archive{spool: spool, members: map[string]Member{}}, ReadOptions: options}
	if err = explain(r.unpack(file)); err == nil {
		err = r.verify()
	}
	if err != nil {
		spool.close()
		return nil, err
	}
	return r.Archive, nil
}

var errStray = errors.New("it unpacks past the limit of 16 MiB for what its manifest does not list, " +
	"as an unpacking bomb does")

func (r *reader) unpack(file io.Reader) error {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(file, 64<<10))
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is empty")
	case errors.Is(err, gzip.ErrHeader):
		return errors.New("it is not gzip data, so it is not an .ocm archive")
	case err != nil:
		return err
	}
	// The allowance is renewed for each member, so that headers and padding cannot go on for ever.
	stream := &io.LimitedReader{R: unzipped, N: maxStray}
	in := tar.NewReader(stream)
	for {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, stream) // The gzip checksum is at the very end.
			header = nil
		}
		if stream.N <= 0 {
			return errStray
		}
		if header == nil {
			return err
		}
		if r.stray += max(0, maxStray-stream.N-4<<10); r.stray > maxStray {
			return errStray
		}
		stream.N = max(header.Size, maxStray)
		if err := r.member(header, in); err != nil {
			return err
		}
		stream.N = maxStray
	}
}

func (r *reader) member(header *tar.Header, content io.Reader) error {
	r.count++
	r.bytes += header.Size
	name := strings.TrimPrefix(header.Name, "./")
	switch header.Typeflag {
	case tar.TypeReg:
	case tar.TypeDir, tar.TypeXGlobalHeader:
		return r.Limits.check(r.count-1, r.bytes)
	case tar.TypeSymlink, tar.TypeLink:
		return fmt.Errorf("the member %.200q is a link, and an archive holds only regular files", name)
	default:
		return fmt.Errorf("the member %.200q is not a regular file", name)
	}
	if err := CheckPath(name); err != nil {
		return err
	}
	_, twice := r.members[name]
	if twice || name == manifestName && r.listed != nil {
		return fmt.Errorf("it has a duplicate member %q", name)
	}
	if name == manifestName {
		r.bytes -= header.Size
		return r.manifest(header.Size, content)
	}
	if err := r.admit(name, header.Size); err != nil {
		return err
	}
	copyTo := func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}
	if name == VaultName || r.Keep != nil && r.Keep(name) {
		member, err := r.spool.add(name, fs.FileMode(header.Mode).Perm(), copyTo)
		r.members[name] = member
		return err
	}
	sum := sha256.New()
	err := copyTo(sum)
	r.members[name] = Member{File: File{Path: name, SHA256: hex.EncodeToString(sum.Sum(nil)), Size: header.Size}}
	return err
}

// admit judges a member by its header, before a byte of it is unpacked.
func (r *reader) admit(name string, size int64) error {
	if err := r.Limits.check(r.count-1, r.bytes); err != nil || r.listed == nil {
		return err
	}
	file, listed := r.listed[name]
	if !listed {
		if r.stray += size; r.stray > maxStray {
			return errStray
		}
	} else if size != file.Size {
		return fmt.Errorf("%s was altered: it has %d bytes, and the manifest's checksum is of %d",
			name, size, file.Size)
	}
	return nil
}

func (r *reader) manifest(size int64, content io.Reader) error {
	if size > maxManifest {
		return fmt.Errorf("its manifest is past the size limit of %s", host.Size(maxManifest))
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(content, data); err != nil {
		return err
	}
	// A later format may give a field another type, and its version is then the better message.
	parseErr := json.Unmarshal(data, &r.Manifest)
	if parseErr != nil && r.Manifest.FormatVersion <= FormatVersion {
		return fmt.Errorf("its manifest is damaged: %w", parseErr)
	}
	var total int64
	for _, file := range r.Manifest.Files {
		total += max(file.Size, 0)
		if err := r.Limits.check(len(r.Manifest.Files), total); err != nil {
			return err
		}
	}
	var err error
	r.listed, err = r.Manifest.index()
	return err
}

func (r *reader) verify() error {
	if r.listed == nil {
		return errors.New("it has no manifest.json, so it is not an .ocm archive")
	}
	for _, file := range r.Manifest.Files {
		member, ok := r.members[file.Path]
		if !ok {
			return fmt.Errorf("%s is in the manifest and missing from the archive, which was truncated or altered",
				file.Path)
		}
		if !strings.EqualFold(member.SHA256, file.SHA256) {
			return fmt.Errorf("%s was altered: its SHA-256 checksum is not the manifest's", file.Path)
		}
		member.Tier = file.Tier
		r.members[file.Path] = member
	}
	for name := range r.members {
		if _, ok := r.listed[name]; !ok {
			r.Unlisted = append(r.Unlisted, name)
		}
	}
	slices.Sort(r.Unlisted)
	if vault, ok := r.Member(VaultName); ok {
		_, _, err := readVault(vault)
		return err
	}
	return nil
}

// explain words the errors of gzip and tar.
func explain(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("it is truncated or damaged: it ends too soon; copy it again")
	case corrupt || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader):
		return errors.New("it is damaged or altered: its compressed data is corrupt and fails its checksum; " +
			"copy it again")
	case errors.Is(err, tar.ErrHeader):
		return errors.New("it is damaged or is not an .ocm archive: a tar header is corrupt")
	}
	return err
}
