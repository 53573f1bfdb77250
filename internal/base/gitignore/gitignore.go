// Package gitignore decides, as git does, whether the patterns of .gitignore files cover a path.
package gitignore

import (
	"slices"
	"strings"
)

// Rules are the patterns in force in one folder. The nil value ignores nothing.
type Rules struct {
	outer    *Rules
	depth    int // The number of path components above the file that holds the patterns.
	patterns []pattern
}

type pattern struct {
	parts    []string // Split at slashes.
	anchored bool     // It has a slash, so it matches a whole path and not just a name.
	negated  bool
	folders  bool // It ends in a slash, so it matches no file.
}

// With returns r overlaid with an ignore file that lies depth folders below the top of the repository.
func (r *Rules) With(depth int, text string) *Rules {
	inner := &Rules{outer: r, depth: depth}
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if p, ok := parse(line); ok {
			inner.patterns = append(inner.patterns, p)
		}
	}
	if len(inner.patterns) == 0 {
		return r
	}
	return inner
}

// Ignores reports whether the path with these components, counted from the top of the repository, is ignored. The
// path lies below every file of r, and the folders above it are taken not to be ignored.
func (r *Rules) Ignores(path []string, isFolder bool) bool {
	for ; r != nil; r = r.outer {
		for _, p := range slices.Backward(r.patterns) {
			if (isFolder || !p.folders) && p.matches(path[r.depth:]) {
				return !p.negated
			}
		}
	}
	return false
}

func parse(line string) (p pattern, ok bool) {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	line = trimSpaces(line)
	if line == "" || line[0] == '#' {
		return p, false
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.folders = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	p.parts = split(strings.TrimPrefix(line, "/"))
	if last := len(p.parts) - 1; p.anchored && isDoubleStar(p.parts[last]) {
		p.parts = append(p.parts[:last], "*", "**") // "a/**" is what a holds, and not a itself.
	}
	return p, line != ""
}

// split cuts a pattern at the slashes that are outside brackets.
func split(pattern string) (parts []string) {
	for rest := pattern; rest != ""; {
		after, isSlash := matchByte(rest, '/')
		if isSlash && rest[0] != '?' && rest[0] != '[' {
			parts, pattern = append(parts, pattern[:len(pattern)-len(rest)]), after
		}
		rest = after
	}
	return append(parts, pattern)
}

// trimSpaces drops the trailing spaces that no backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// isDoubleStar reports whether a part matches any number of folders. To git, more than two stars do so too.
func isDoubleStar(part string) bool { return len(part) > 1 && strings.Trim(part, "*") == "" }

func (p pattern) matches(path []string) bool {
	if !p.anchored {
		return matchName(p.parts[0], path[len(path)-1])
	}
	// Only the latest ** is ever retried, which keeps the cost at parts times components.
	part, at, retryPart, retryAt := 0, 0, -1, 0
	for at < len(path) {
		switch {
		case part < len(p.parts) && isDoubleStar(p.parts[part]):
			part++
			retryPart, retryAt = part, at
		case part < len(p.parts) && matchName(p.parts[part], path[at]):
			part, at = part+1, at+1
		case retryPart >= 0:
			retryAt++
			part, at = retryPart, retryAt
		default:
			return false
		}
	}
	return !slices.ContainsFunc(p.parts[part:], func(rest string) bool { return !isDoubleStar(rest) })
}
