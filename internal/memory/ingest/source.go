package ingest

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/lore/lore/document"
	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/settings"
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
	if info, err := os.Stat(path); err == nil && info.Size() == imported.Size &&
		info.ModTime().UnixNano() == imported.Modified {
		return false
	}
	doc, err := parseFile(path)
	return err != nil || digest(doc) != imported.Digest
}

// StillHeld returns a test of whether a stored memory of a project is still in a file that an import would read.
func StillHeld(root string) func(index.Memory) bool {
	excluded, _ := settings.Load(root)       // Broken settings exclude nothing.
	sections := map[string]map[string]bool{} // By file.
	return func(m index.Memory) bool {
		if sections[m.Path] == nil {
			sections[m.Path] = map[string]bool{}
			if doc, err := parseFile(Locate(root, m.Path)); err == nil && (root == "" || !excluded.Excludes(m.Path)) {
				for _, section := range doc.Sections {
					sections[m.Path][sectionKey(section.Headings)] = true
				}
			}
		}
		return sections[m.Path][sectionKey(m.Headings)]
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
