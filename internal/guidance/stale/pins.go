package stale

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A pin is a version that a manifest asks for.
type pin struct {
	tool    string // In lower case: a runtime, a package, or "image:" and an image.
	version string // Numbers and dots.
	least   bool   // Any later version will do.
	file    string
}

// A pinFormat finds the pins in one kind of file. Its pattern has the groups "version", perhaps "least" (not empty for
// a minimum), and "tool" unless tool is set.
type pinFormat struct {
	glob, tool, pattern string
	least               bool
}

const number = `v?(?P<version>\d+(?:\.\d+)*)`

func pinFormats() []pinFormat {
	return []pinFormat{
		{"go.mod", "go", `(?m)^go ` + number, true},
		{".nvmrc", "node", `^` + number, false},
		{".node-version", "node", `^` + number, false},
		{".python-version", "python", `^` + number, false},
		{".ruby-version", "ruby", `^(?:ruby-)?` + number, false},
		{"*.gemspec", "ruby", `required_ruby_version\s*=\s*['"]>=\s*` + number, true},
		{"pyproject.toml", "python", `(?m)^requires-python\s*=\s*['"]>=\s*` + number, true},
		{"Cargo.toml", "rust", `(?m)^rust-version\s*=\s*"` + number, true},
		{"rust-toolchain.toml", "rust", `(?m)^channel\s*=\s*"` + number, false},
		{"global.json", ".net", `"sdk"\s*:\s*\{[^}]*?"version"\s*:\s*"` + number, false},
		{"*.csproj", ".net", `<TargetFrameworks?>(?:[^<]*;)?net` + number, false},
		{"composer.json", "php", `"php"\s*:\s*"(?:\^|>=)\s*` + number, true},
		{".tool-versions", "", `(?m)^(?P<tool>\w+)\s+` + number, false},
		{"mise.toml", "", `(?m)^(?P<tool>\w+)\s*=\s*"` + number, false},
		{"Dockerfile*", "image:", `(?mi)^FROM\s+(?:--\S+\s+)?(?:\S*/)?(?P<tool>[\w.-]+):` + number, false},
		{"*compose*.y*ml", "image:", `(?m)^\s*image:\s*['"]?(?:\S*/)?(?P<tool>[\w.-]+):` + number, false},
	}
}

// readPins returns the pins of the whole project, but for those of its samples.
func (t *Tree) readPins() (pins []pin) {
	formats, patterns := pinFormats(), map[string]*regexp.Regexp{}
	for name, files := range t.byName {
		at := slices.IndexFunc(formats, func(format pinFormat) bool {
			matched, _ := path.Match(format.glob, name)
			return matched
		})
		for _, file := range files {
			switch {
			case at < 0 && name != "package.json" || passes(file, cues().Samples):
			case at < 0:
				pins = append(pins, packagePins(file, t.read(file))...)
			default:
				format := formats[at]
				if patterns[format.glob] == nil {
					patterns[format.glob] = regexp.MustCompile(format.pattern)
				}
				pins = append(pins, format.pins(patterns[format.glob], file, t.read(file))...)
			}
		}
	}
	slices.SortFunc(pins, func(a, b pin) int {
		if depth := strings.Count(a.file, "/") - strings.Count(b.file, "/"); depth != 0 {
			return depth
		}
		return strings.Compare(a.file+a.tool+a.version, b.file+b.tool+b.version)
	})
	return pins
}

func (f pinFormat) pins(pattern *regexp.Regexp, file, text string) (pins []pin) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		p := pin{f.tool, match[pattern.SubexpIndex("version")], f.least, file}
		if at := pattern.SubexpIndex("tool"); at > 0 {
			p.tool += toolName(match[at])
		}
		pins = append(pins, p)
	}
	return pins
}

// packagePins returns a package's runtime, its package manager, and its dependencies.
func packagePins(file, text string) (pins []pin) {
	var manifest struct {
		PackageManager                         string
		Engines, Dependencies, DevDependencies map[string]string
	}
	_ = json.Unmarshal([]byte(text), &manifest) // The rule "stale" names a manifest that cannot be parsed.
	add := func(tool, wanted string, least bool) {
		wanted = strings.TrimLeft(wanted, "^~>= v")
		rest := strings.TrimLeft(wanted, "0123456789.")
		if version := strings.TrimRight(strings.TrimSuffix(wanted, rest), "."); version != "" {
			pins = append(pins, pin{tool, version, least, file})
		}
	}
	manager, version, _ := strings.Cut(manifest.PackageManager, "@")
	add(manager, version, false)
	add("node", manifest.Engines["node"], true)
	for _, dependencies := range []map[string]string{manifest.Dependencies, manifest.DevDependencies} {
		for name, wanted := range dependencies {
			add(name, wanted, strings.HasPrefix(wanted, ">"))
		}
	}
	return pins
}

// toolName returns the name under which a tool's pins are kept.
func toolName(word string) string {
	switch word = strings.ToLower(word); word {
	case "node.js", "nodejs":
		return "node"
	case "next.js", "vue.js":
		return strings.TrimSuffix(word, ".js")
	case "tailwind", "tailwind css":
		return "tailwindcss"
	case ".net sdk":
		return ".net"
	case "angular":
		return "@angular/core"
	}
	return word
}
