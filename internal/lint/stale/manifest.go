package stale

import (
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/host"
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

	former func() []string // Its lines, past and present.
}

// onceDefined reports whether history shows the task as a key or a rule, which is how every kind defines one.
func (m *manifest) onceDefined(task string) bool {
	return slices.ContainsFunc(m.former(), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), task+": ") || strings.TrimSpace(line) == task+":" || strings.Contains(line, `"`+task+`": "`)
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
	taskfile    = &manifestKind{"task", []string{"Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"}, readTaskfile}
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
	m := &manifest{path: file, tasks: map[string]bool{}, former: sync.OnceValue(func() []string { return t.formerLines(file) })}
	t.parsed[file] = m
	text, err := host.ReadFile(filepath.Join(t.root, filepath.FromSlash(file)), maxManifestBytes)
	if !t.files[file] || err != nil || kind.read(m, host.Decode(text)) != nil {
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

func readPackage(m *manifest, text []byte) error {
	var file struct {
		Name                                   string
		Scripts, Dependencies, DevDependencies map[string]any
	}
	err := json.Unmarshal(text, &file)
	for script := range file.Scripts {
		m.tasks[script] = true
	}
	m.name, m.dependencies = file.Name, slices.AppendSeq(slices.Collect(maps.Keys(file.Dependencies)), maps.Keys(file.DevDependencies))
	return err
}

func readMakefile(m *manifest, text []byte) error {
	var values []string // The words of its variables.
	inVariable := false
	for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\\\n", " ")) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		targets, rest, isRule := strings.Cut(line, ":")
		switch {
		case len(words) == 0 || line[0] == '\t':
		case strings.HasSuffix(words[0], "include"):
			m.includes = append(m.includes, words[1:]...)
		case !isRule || strings.Contains(targets, "=") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "="):
			values = append(values, strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("=,()", r) })...)
		default:
			for target := range strings.FieldsSeq(targets) {
				inVariable = inVariable || target[0] == '$'
				m.addMakeTarget(strings.ReplaceAll(target, `\`, ""))
			}
		}
	}
	if inVariable { // Some targets are named by a variable, so any value may be one.
		for _, value := range values {
			m.addMakeTarget(value)
		}
	}
	return nil
}

func (m *manifest) addMakeTarget(target string) {
	switch prefix, _, computed := strings.Cut(target, "$"); {
	case prefix == "" || target == "%": // The latter swallows arguments, and builds nothing.
	case computed:
		m.patterns = append(m.patterns, prefix+"*")
	case strings.Contains(target, "%"):
		m.patterns = append(m.patterns, strings.ReplaceAll(target, "%", "*"))
	default:
		m.tasks[target] = true
	}
}

func readJustfile(m *manifest, text []byte) error {
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(strings.ReplaceAll(line, ":", " : "))
		switch {
		case len(words) < 2 || strings.ContainsRune(" \t#[", rune(line[0])):
		case strings.TrimSuffix(words[0], "?") == "import":
			m.includes = append(m.includes, strings.Trim(words[1], `"'`))
		case strings.TrimSuffix(words[0], "?") == "mod", words[0] == "alias":
			m.tasks[words[1]], m.patterns = true, append(m.patterns, words[1]+"::*")
		case strings.Contains(line, ":") && !strings.Contains(line, ":="):
			m.tasks[strings.TrimPrefix(words[0], "@")] = true
		}
	}
	return nil
}

func readTaskfile(m *manifest, text []byte) error {
	var file struct{ Tasks, Includes map[string]yaml.Node }
	err := yaml.Unmarshal(text, &file)
	for name, node := range file.Tasks {
		var task struct{ Aliases []string }
		_ = node.Decode(&task) // A task may be a bare command.
		for _, name := range append(task.Aliases, name) {
			m.tasks[name], m.patterns = true, append(m.patterns, name)
		}
	}
	for name, node := range file.Includes {
		var include struct{ Flatten bool }
		if node.Decode(&include) == nil && include.Flatten {
			name = ""
		}
		m.patterns = append(m.patterns, name+"*")
	}
	return err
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
		if m := c.manifest(packageJSON, base); m != nil && slices.ContainsFunc(m.dependencies, func(dependency string) bool {
			scope, name, _ := strings.Cut(strings.TrimPrefix(dependency, "@"), "/")
			return strings.TrimSuffix(scope, "-cli") == program || name == program && !strings.HasPrefix(program, "test")
		}) {
			return true
		}
	}
	return slices.Contains(cues().Builtins, program) && program != "setup" && program != "deploy"
}
