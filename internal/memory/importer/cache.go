package importer

import (
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/record"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
)

// A Cache keeps what the last import read, so that another of the same files need not parse, classify and compare
// them again. Whatever goes wrong with it, the files are simply read. The zero value keeps nothing.
//
// It is one file of gob values: a [cacheHead], and then each source. Around them is gzip without compression, for its
// checksum and for a header that holds the key.
type Cache struct {
	Dir   string // The store's.
	Build string // Tells this program from any other, which might read the same files differently.
}

type cacheHead struct {
	Pairs   check.Pairs
	Notices []workspace.Notice
}

func (c Cache) file() string { return filepath.Join(c.Dir, "import-cache") }

// key returns a hash of all that a reading depends on, or "" when the cache is not to be used. The files keep the text
// that was hashed, so an edit in the meantime cannot come between the key and the reading.
func (c Cache) key(r *Import) string {
	if c.Dir == "" || c.Build == "" {
		return ""
	}
	hash := sha256.New()
	values := json.NewEncoder(hash)
	g := r.Guidance
	reviewed, damage := record.Read(r.ws)
	err := values.Encode([]any{
		reviewed, fmt.Sprint(damage), c.Build, r.ws.Settings, r.Options, g.Broken, g.Nested, g.Unreadable,
		g.Warnings,
	})
	for _, file := range r.Guidance.Files {
		text, failure := file.Text()
		err = errors.Join(err, values.Encode(file))
		fmt.Fprintf(hash, "%q %v %d\n%s", file.Path, failure, len(text), text)
	}
	if err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// restore completes a reading from the cache, if that holds one with the same key.
func (c Cache) restore(r *Import) bool {
	if r.key == "" {
		return false
	}
	file, err := os.Open(c.file())
	if err != nil {
		return false
	}
	defer file.Close()
	in, err := gzip.NewReader(file)
	if err != nil || in.Comment != r.key {
		return false
	}
	values, found, sources := gob.NewDecoder(in), cacheHead{}, make([]ingest.Source, len(r.Sources))
	err = values.Decode(&found)
	for i := 0; i < len(sources) && err == nil; i++ {
		err = values.Decode(&sources[i])
	}
	if err == nil {
		_, err = io.Copy(io.Discard, in) // The checksum is tested at the end.
	}
	if err != nil {
		return false
	}

	// gob turns an empty list into nil.
	r.Pairs = check.Pairs{Conflicts: orEmpty(found.Pairs.Conflicts), Overrides: orEmpty(found.Pairs.Overrides)}
	r.Notices = found.Notices
	for i, s := range r.Sources {
		kept := sources[i]
		for j := range kept.Memories {
			m := &kept.Memories[j]
			m.Headings, m.AppliesTo = orEmpty(m.Headings), orEmpty(m.AppliesTo)
		}
		kept.File, kept.Record.Modified = s.File, s.Record.Modified
		*s = kept
	}
	return true
}

// keep replaces what the cache holds with a reading. The caller holds the store's lock.
func (c Cache) keep(r *Import) {
	if !r.restored && (r.key == "" || len(r.Failures()) > 0 || c.write(r) != nil) {
		c.Clear()
	}
}

func (c Cache) write(r *Import) error {
	file, err := os.OpenFile(c.file(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	out, _ := gzip.NewWriterLevel(buffer, gzip.NoCompression) // Only a wrong level fails.
	out.Comment = r.key
	values := gob.NewEncoder(out)
	err = values.Encode(cacheHead{r.Pairs, r.Notices})
	for i := 0; i < len(r.Sources) && err == nil; i++ {
		source := *r.Sources[i]
		source.File = nil
		err = values.Encode(source)
	}
	return errors.Join(err, out.Close(), buffer.Flush(), file.Close())
}

// Clear empties the cache, which would otherwise still hold the text of a memory that was forgotten.
func (c Cache) Clear() { _ = os.Remove(c.file()) }
