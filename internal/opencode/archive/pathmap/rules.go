// Package pathmap says where the paths and projects of another machine are on this one. [Rules] rewrite a path, and
// a [Locator] finds a project's folder.
package pathmap

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// A Rule moves a folder of the source machine, in that machine's spelling, to a folder here.
type Rule struct{ From, To string }

// ParseRule reads SRC=DST. Abs makes DST absolute.
func ParseRule(text string, abs func(string) string) (Rule, error) {
	from, to, _ := strings.Cut(text, "=")
	if !IsAbs(from) || to == "" {
		return Rule{}, fmt.Errorf("--map %q is not SRC=DST, with SRC an absolute path on the source machine", text)
	}
	return Rule{from, abs(to)}, nil
}

// Rules are tried together: the longest prefix of whole folders wins, and the earlier rule on a tie.
type Rules []Rule

// Apply returns where a rule puts a path.
func (rules Rules) Apply(source string) (target string, ok bool) {
	longest := -1
	for _, rule := range rules {
		if rest, within := Within(rule.From, source); within && len(folders(rule.From)) > longest {
			longest, target = len(folders(rule.From)), filepath.Join(rule.To, rest)
		}
	}
	return target, longest >= 0
}

// IsAbs reports whether a path is absolute on the system that it comes from.
func IsAbs(source string) bool { return strings.HasPrefix(source, "/") || isWindows(source) }

func isWindows(source string) bool {
	drive := len(source) >= 2 && (source[0]|0x20)-'a' < 26 && source[1] == ':'
	return drive && (len(source) == 2 || source[2] == '\\' || source[2] == '/') || strings.HasPrefix(source, `\\`)
}

// folders splits an absolute path. No ".." is left in it.
func folders(source string) []string {
	if isWindows(source) {
		source = strings.ReplaceAll(strings.TrimPrefix(source, `\\?\`), `\`, "/")
	}
	return strings.FieldsFunc(path.Clean("/"+source), func(r rune) bool { return r == '/' })
}

// Base returns the last name of a source path.
func Base(source string) string { return path.Base(path.Join(folders(source)...)) }

// Within returns the rest of a source path below a source folder, in this system's spelling. Windows ignores case.
func Within(folder, source string) (rest string, ok bool) {
	outer, inner := folders(folder), folders(source)
	if !IsAbs(folder) || !IsAbs(source) || isWindows(folder) != isWindows(source) || len(outer) > len(inner) {
		return "", false
	}
	for i, name := range outer {
		if name != inner[i] && (!isWindows(source) || !strings.EqualFold(name, inner[i])) {
			return "", false
		}
	}
	rest = filepath.Join(inner[len(outer):]...)
	return rest, rest == "" || filepath.IsLocal(rest)
}
