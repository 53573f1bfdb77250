package ingest

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/classify"
	"github.com/lore/lore/document"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/host"
	"github.com/lore/lore/internal/settings"
)

// Locate returns the file that a stored path names.
func Locate(root, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, path)
}

// Changed reports whether a file was edited or deleted since it was imported.
func Changed(root string, imported index.File) bool {
	path := Locate(root, imported.Path)
	if info, err := os.Stat(path); err == nil && info.Size() == imported.Size && info.ModTime().UnixNano() == imported.Modified {
		return false
	}
	doc, err := parseFile(path)
	return err != nil || digest(doc) != imported.Digest
}

// StillHeld returns a test of whether a stored memory of a project is still in a file that an import would read.
func StillHeld(root string) func(index.Memory) bool {
	excluded, _ := settings.Load(root) // Broken settings exclude nothing.
	current := map[string][]classify.Memory{}
	return func(m index.Memory) bool {
		if _, read := current[m.Path]; !read {
			current[m.Path] = nil
			if doc, err := parseFile(Locate(root, m.Path)); err == nil && (root == "" || !excluded.Excludes(m.Path)) {
				current[m.Path] = classify.Memories(doc)
			}
		}
		return slices.ContainsFunc(current[m.Path], func(now classify.Memory) bool { return slices.Equal(now.Headings, m.Headings) })
	}
}

func parseFile(path string) (*document.Document, error) {
	data, err := host.ReadFile(path, document.MaxBytes)
	if err != nil {
		return nil, err
	}
	return document.Parse(data)
}

// digest identifies a document's text, whatever its encoding and line endings.
func digest(doc *document.Document) string {
	hash := sha256.Sum256([]byte(strings.Join(doc.Lines, "\n") + "\n"))
	return hex.EncodeToString(hash[:12])
}
