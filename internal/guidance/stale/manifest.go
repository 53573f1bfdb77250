package stale

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/host"
)

const maxManifestBytes = 2 << 20

// A manifest is a file that defines scripts or targets. It is read, and never run.
type manifest struct {
	path     string
	tasks    map[string]bool
	patterns []string // Globs for the tasks whose names are worked out when the file runs.
	includes []string // Files that add tasks, relative to this one.

	name         string // Of a package.
	dependencies []string
	commands     map[string]any // Of its scripts.
	manager      string         // The one that packageManager pins.
	fault        error          // Why it could not be parsed.

	former func() []string // Its lines, past and present.
}

// onceDefined reports whether history shows the task as a key or a rule, which is how every kind defines one.
func (m *manifest) onceDefined(task string) bool {
	return slices.ContainsFunc(m.former(), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), task+": ") || strings.TrimSpace(line) == task+":" ||
			strings.Contains(line, `"`+task+`": "`)
	})
}

// renamed reports whether a script of package.json once had the command that another has now.
func (m *manifest) renamed(from, to string) bool {
	return slices.ContainsFunc(m.former(), func(line string) bool {
		var old map[string]string
		err := json.Unmarshal([]byte("{"+strings.TrimSuffix(strings.TrimSpace(line), ",")+"}"), &old)
		return err == nil && old[from] != "" && old[from] == m.commands[to]
	})
}

func (m *manifest) defines(task string) bool {
	return m.tasks[task] || slices.ContainsFunc(m.patterns, func(glob string) bool {
		matched, _ := path.Match(glob, task)
		return matched
	})
}

type manifestKind struct {
	noun  string
	names []string
	read  func(m *manifest, text []byte) error
}

var (
	packageJSON = &manifestKind{"script", []string{"package.json"}, readPackage}
	makefile    = &manifestKind{"target", []string{"GNUmakefile", "Makefile", "makefile"}, readMakefile}
	justfile    = &manifestKind{"recipe", []string{"justfile", "Justfile", ".justfile"}, readJustfile}
	taskfile    = &manifestKind{
		"task", []string{"Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"}, readTaskfile,
	}
)

// manifest returns the manifest of a kind in a folder, or nil.
func (t *Tree) manifest(kind *manifestKind, dir string) *manifest {
	for _, name := range kind.names {
		if file := path.Join(dir, name); t.files[file] {
			return t.readManifest(kind, file)
		}
	}
	return nil
}

func (t *Tree) manifests(kind *manifestKind) (all []*manifest) {
	for _, name := range kind.names {
		for _, file := range t.byName[name] {
			all = append(all, t.readManifest(kind, file))
		}
	}
	return all
}

// readManifest takes a file that it cannot read or follow to define everything, so that it causes no false finding.
func (t *Tree) readManifest(kind *manifestKind, file string) *manifest {
	if m, known := t.parsed[file]; known {
		return m
	}
	m := &manifest{
		path: file, tasks: map[string]bool{},
		former: sync.OnceValue(func() []string { return t.history.Lines(file) }),
	}
	t.parsed[file] = m
	text, err := t.source.ReadFile(t.abs(file), maxManifestBytes)
	if t.files[file] && err == nil {
		m.fault = kind.read(m, host.Decode(text))
	}
	if !t.files[file] || err != nil || m.fault != nil {
		m.patterns = []string{"*"}
	}
	for _, include := range m.includes {
		if other := path.Join(path.Dir(file), include); !strings.Contains(include, ".env") {
			included := t.readManifest(kind, other)
			maps.Copy(m.tasks, included.tasks)
			m.patterns = append(m.patterns, included.patterns...)
		}
	}
	return m
}

// packageDir returns the folder of the package that a workspace filter names, or "?".
func (t *Tree) packageDir(filter string) string {
	for _, m := range t.manifests(packageJSON) {
		if dir := path.Dir(m.path); m.name == filter || "./"+dir == filter {
			return dir
		}
	}
	return "?"
}

// isInstalled reports whether a dependency may have installed a program of that name.
func (c *checker) isInstalled(program string) bool {
	for _, base := range slices.Concat(c.bases, c.folders) {
		if m := c.manifest(packageJSON, base); m != nil &&
			slices.ContainsFunc(m.dependencies, func(dependency string) bool {
				scope, name, _ := strings.Cut(strings.TrimPrefix(dependency, "@"), "/")
				return strings.TrimSuffix(scope, "-cli") == program || name == program &&
					!strings.HasPrefix(program, "test")
			}) {
			return true
		}
	}
	return slices.Contains(cues().Programs, program) ||
		slices.Contains(cues().Builtins, program) && program != "setup" && program != "deploy"
}
