package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsSource reports whether a name is that of a JavaScript or TypeScript file.
func IsSource(name string) bool {
	return slices.Contains(extensions(), strings.ToLower(filepath.Ext(name)))
}

func extensions() []string {
	return []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".mts", ".cjs", ".cts"}
}

// Modules returns what the file imports or requires, as written.
func (s *Script) Modules() (names []string) {
	for i, t := range s.tokens {
		if s.isModule(i) {
			names = append(names, t.text)
		}
	}
	return names
}

// Packages returns the names of the packages that the file needs when it runs, which leaves out "import type".
func (s *Script) Packages() (names []string) {
	onlyTypes := false
	for i, t := range s.tokens {
		if s.is(i, "import") || s.is(i, "export") || s.is(i, "require") {
			onlyTypes = s.is(i+1, "type")
		}
		if !s.isModule(i) || onlyTypes || strings.HasPrefix(t.text, ".") || strings.HasPrefix(t.text, "/") {
			continue
		}
		parts := strings.Split(t.text, "/")
		if strings.HasPrefix(t.text, "@") && len(parts) > 1 {
			parts[0] += "/" + parts[1]
		}
		names = append(names, parts[0])
	}
	return names
}

func (s *Script) isModule(i int) bool {
	return s.at(i).kind == text &&
		(s.is(i-1, "from") || s.is(i-1, "import") || s.is(i-2, "import", "(") || s.is(i-2, "require", "("))
}

// Literals returns the file's other strings, and its templates as they are written.
func (s *Script) Literals() (texts []string) {
	for i, t := range s.tokens {
		if t.kind == text && !s.isModule(i) || t.kind == other && strings.HasPrefix(t.text, "`") {
			texts = append(texts, t.text)
		}
	}
	return texts
}

// Resolve returns the file that an import of path gives, or "". TypeScript names x.ts as x.js, or as x.
func Resolve(path string) string {
	stem := path
	if IsSource(path) {
		stem = strings.TrimSuffix(path, filepath.Ext(path))
	}
	candidates := []string{path}
	for _, base := range []string{stem, filepath.Join(path, "index")} {
		for _, extension := range append(extensions(), ".json") {
			candidates = append(candidates, base+extension)
		}
	}
	for _, candidate := range candidates {
		if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
			return candidate
		}
	}
	return ""
}
