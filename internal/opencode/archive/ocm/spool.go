package ocm

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
)

// A Member is a file of an archive, with its content.
type Member struct {
	File
	Mode fs.FileMode

	spool  *os.File
	offset int64
}

// Open returns a reader of the content.
func (m Member) Open() *io.SectionReader { return io.NewSectionReader(m.spool, m.offset, m.Size) }

// A spool holds members end to end, in a private file that vanishes with the process.
type spool struct {
	file   *os.File
	buffer *bufio.Writer
	size   int64
}

func newSpool(dir string) (*spool, error) {
	file, err := os.CreateTemp(dir, ".lore-*.tmp")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // Windows cannot remove an open file, so there close does.
	return &spool{file: file, buffer: bufio.NewWriterSize(nil, 64<<10)}, nil
}

// add appends what fill writes. After an error, the next member takes its place.
func (s *spool) add(name string, mode fs.FileMode, fill func(io.Writer) error) (Member, error) {
	sum, at := sha256.New(), io.NewOffsetWriter(s.file, s.size)
	s.buffer.Reset(io.MultiWriter(at, sum))
	err := fill(s.buffer)
	if err == nil {
		err = s.buffer.Flush()
	}
	size, _ := at.Seek(0, io.SeekCurrent) // It cannot fail.
	member := Member{File{Path: name, SHA256: hex.EncodeToString(sum.Sum(nil)), Size: size}, mode, s.file, s.size}
	if err == nil {
		s.size += size
	}
	return member, err
}

func (s *spool) close() {
	s.file.Close()
	os.Remove(s.file.Name())
}

// Interruptible returns a reader that fails once ctx is done.
func Interruptible(ctx context.Context, r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return r.Read(p)
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// Progress is told how many bytes of a total are done. It may be nil.
type Progress func(done, total int64)

// watch returns a reader that adds what it reads to done, and reports it.
func (report Progress) watch(r io.Reader, done *int64, total int64) io.Reader {
	if report == nil {
		return r
	}
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		*done += int64(n)
		report(*done, total)
		return n, err
	})
}
