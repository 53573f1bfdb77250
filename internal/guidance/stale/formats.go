package stale

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// This file reads the tasks out of each kind of manifest.

func readPackage(m *manifest, text []byte) error {
	var file struct {
		Name, PackageManager                   string
		Scripts, Dependencies, DevDependencies map[string]any
	}
	err := json.Unmarshal(text, &file)
	for script := range file.Scripts {
		m.tasks[script] = true
	}
	m.name, m.dependencies = file.Name, slices.AppendSeq(slices.Collect(maps.Keys(file.Dependencies)),
		maps.Keys(file.DevDependencies))
	m.commands = file.Scripts
	m.manager, _, _ = strings.Cut(file.PackageManager, "@")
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
			isBreak := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("=,()", r) }
			values = append(values, strings.FieldsFunc(line, isBreak)...)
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
