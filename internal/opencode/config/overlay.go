package config

import (
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
)

// An Overlay has texts that stand in for config files and Markdown agents, by their paths. With one, a setup can be
// read as it was, or as it would be after an edit.
type Overlay map[string]string

// Under makes a setup read the overlay's texts in the place of its files, and returns it.
func (s *Setup) Under(env host.Env, overlay Overlay) *Setup {
	for i, source := range s.Sources {
		if text, ok := overlay[source.Path]; ok {
			doc, err := Parse([]byte(text))
			if s.Sources[i].Root, s.Sources[i].Err = nil, err; err == nil {
				s.Sources[i].Root, s.Sources[i].Err = Expand(env, s.Version, filepath.Dir(source.Path), doc.Root)
			}
		}
	}
	for i := range s.Dirs {
		s.Dirs[i].overlay = overlay
	}
	return s
}

// Read returns the overlay's text for a path, or else the file's.
func (o Overlay) Read(path string) ([]byte, error) {
	if text, ok := o[path]; ok {
		return []byte(text), nil
	}
	return host.ReadFile(path, MaxSize)
}
