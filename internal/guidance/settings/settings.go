// Package settings reads a project's .lore.yaml.
package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/base/host"
)

// Name is the file's name.
const Name = ".lore.yaml"

const (
	maxBytes = 256 << 10
	maxGlobs = 5000 // Of one key. Each is tried on every folder.
)

// Settings is the content of a .lore.yaml. The zero value is the default.
type Settings struct {
	Root        bool                // The directory is a project, even with no .git.
	Exclude     []string            // Globs, relative to the project, of guidance that lore leaves alone.
	Include     []string            // Globs of further pages to read as docs.
	Severity    map[string]string   // By kind of conflict or lint rule: "error", "warning" or "off".
	Families    map[string][]string // The project's own sets of exclusive options, by topic.
	TokenBudget int                 // The most tokens that a chain may hold; 0 is no limit.

	// SeverityLines is where each key of Severity stands. The list of rules knows which keys are valid.
	SeverityLines map[string]int
}

// Load reads the .lore.yaml in dir. An absent file gives the defaults. An error names the file and the line.
func Load(dir string) (Settings, error) { return LoadFrom(host.Files{}, dir) }

// LoadFrom is [Load] for files that need not be the disk's.
func LoadFrom(files host.Files, dir string) (Settings, error) {
	path := filepath.Join(dir, Name)
	data, err := files.ReadFile(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Settings{}, nil
	}
	if err != nil {
		return Settings{}, err
	}
	settings, err := parse(data)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

// Excludes reports whether a slash-separated path in the project, or a folder above it, matches an Exclude glob.
func (s Settings) Excludes(path string) bool {
	return slices.ContainsFunc(s.Exclude, func(glob string) bool {
		// Most globs are ruled out by their first, literal part.
		if literal := strings.IndexAny(glob+"*", `*?[{\`); !strings.HasPrefix(path+"/", glob[:literal]) {
			return false
		}
		return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
	})
}

func parse(data []byte) (s Settings, err error) {
	var file, second yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(host.Decode(data)))
	if err := cmp.Or(documents.Decode(&file), documents.Decode(&second)); err != nil && !errors.Is(err, io.EOF) {
		return s, fmt.Errorf("%s; indent with spaces, and quote a glob that starts with *",
			strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		return s, fmt.Errorf(`line %d: "---" starts a second document; remove it`, second.Line)
	}
	if len(file.Content) == 0 {
		return s, nil
	}
	readers := map[string]func(*yaml.Node) error{
		"root":         func(n *yaml.Node) error { return decode(n, &s.Root, "root takes true or false") },
		"exclude":      func(n *yaml.Node) error { return readGlobs(n, &s.Exclude, "exclude") },
		"include":      func(n *yaml.Node) error { return readGlobs(n, &s.Include, "include") },
		"severity":     s.readSeverity,
		"families":     s.readFamilies,
		"token_budget": s.readBudget,
	}
	err = eachKey(file.Content[0], slices.Sorted(maps.Keys(readers)), func(key string, value *yaml.Node) error {
		return readers[key](value)
	})
	return s, err
}

func readGlobs(node *yaml.Node, globs *[]string, key string) error {
	if err := decode(node, globs, key+" takes a list of globs"); err != nil {
		return err
	}
	if len(*globs) > maxGlobs {
		return fmt.Errorf("line %d: %s has more than %d globs; cover several paths with one", node.Line, key, maxGlobs)
	}
	for i, glob := range *globs {
		clean := strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		if (*globs)[i] = clean; !fs.ValidPath(clean) || clean == "." || glob[0] == '!' ||
			!doublestar.ValidatePattern(glob) {
			return fmt.Errorf(`line %d: %q is not a valid glob; write one such as "examples/**", with no "!" or ".."`,
				node.Line, glob)
		}
	}
	return nil
}

func (s *Settings) readSeverity(node *yaml.Node) error {
	s.Severity, s.SeverityLines = map[string]string{}, map[string]int{}
	return eachKey(node, nil, func(check string, value *yaml.Node) error {
		if !slices.Contains([]string{"error", "warning", "off"}, value.Value) {
			return fmt.Errorf("line %d: the severity of %s must be error, warning or off", value.Line, check)
		}
		s.Severity[check], s.SeverityLines[check] = value.Value, value.Line
		return nil
	})
}

func (s *Settings) readFamilies(node *yaml.Node) error {
	s.Families = map[string][]string{}
	return eachKey(node, nil, func(topic string, value *yaml.Node) error {
		var options []string
		if value.Decode(&options) != nil || len(options) < 2 {
			return fmt.Errorf("line %d: the family %q needs a list of two options or more", value.Line, topic)
		}
		s.Families[topic] = options
		return nil
	})
}

func (s *Settings) readBudget(node *yaml.Node) error {
	if node.Decode(&s.TokenBudget) != nil || s.TokenBudget < 0 {
		return fmt.Errorf("line %d: token_budget takes a number of tokens", node.Line)
	}
	return nil
}

func decode(node *yaml.Node, into any, complaint string) error {
	if node.Decode(into) != nil {
		return fmt.Errorf("line %d: %s", node.Line, complaint)
	}
	return nil
}

// eachKey visits a mapping whose keys are among known, or are free when known is nil.
func eachKey(node *yaml.Node, known []string, visit func(key string, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return fmt.Errorf(`line %d: expected "key: value" lines`, node.Line)
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		switch {
		case known != nil && !slices.Contains(known, key.Value):
			return fmt.Errorf("line %d: unknown key %q; the keys are %s", key.Line, key.Value,
				strings.Join(known, ", "))
		case seen[key.Value]:
			return fmt.Errorf("line %d: the key %q is repeated; merge the two", key.Line, key.Value)
		}
		seen[key.Value] = true
		if err := visit(key.Value, pair[1]); err != nil {
			return err
		}
	}
	return nil
}
