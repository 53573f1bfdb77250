// Package applies answers questions about an applies_to list: the part of a project that a guidance file governs.
//
// An entry is a slash-separated directory relative to the project ("." is all of it), or a doublestar glob, which
// may have braces. A glob is anchored at the project, so "*.ts" is a file at the top and "**/*.ts" is one anywhere.
// Either covers what it names and everything below. An entry is a directory unless it has *, ? or braces with a comma,
// so "app/[id]" and "{{name}}" mean what they say. A folder's name may hold those signs too, so a glob also covers the
// folder that is spelled like it. An empty list, such as a manual rule's, applies nowhere.
package applies

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// To reports whether list covers path, a file or directory relative to the project.
func To(list []string, path string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		if within(entry, path) {
			return true
		}
		return IsGlob(entry) &&
			(doublestar.MatchUnvalidated(entry, path) || doublestar.MatchUnvalidated(entry+"/**", path))
	})
}

// Overlap reports whether some path could be covered by both lists. Overlap(list, []string{dir}) tells whether list
// applies to anything in dir.
func Overlap(a, b []string) bool {
	for _, x := range a {
		for _, y := range b {
			if overlap(x, y) {
				return true
			}
		}
	}
	return false
}

// Common describes where both lists apply: the narrower entry of each pair that overlaps. Where neither is inside
// the other, as with "web" and "**/*.ts", it may describe more than they share. It is never nil.
func Common(a, b []string) []string {
	common := []string{}
	for _, x := range a {
		for _, y := range b {
			if overlap(x, y) {
				common = append(common, narrower(x, y))
			}
		}
	}
	slices.Sort(common)
	return slices.Compact(common)
}

// IsGlob reports whether an entry is a glob rather than a directory.
func IsGlob(entry string) bool {
	_, afterBrace, _ := strings.Cut(entry, "{")
	return strings.ContainsAny(entry, "*?") || strings.Contains(afterBrace, ",")
}

// Base returns the deepest directory that holds everything an entry covers.
func Base(entry string) string {
	if !IsGlob(entry) {
		return entry
	}
	base, _ := doublestar.SplitPattern(entry)
	return base
}

// Home returns the deepest directory that holds everything a list covers, and "." for an empty one.
func Home(list []string) string {
	if len(list) == 0 {
		return "."
	}
	home := Base(list[0])
	for _, entry := range list[1:] {
		for !within(home, Base(entry)) && home != "/" {
			home = path.Dir(home)
		}
	}
	return home
}

func within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// narrower chooses the deeper of two entries that overlap. At equal depth a glob wins, and of two globs the longer.
func narrower(x, y string) string {
	winsTie := IsGlob(y) && (!IsGlob(x) || len(y) > len(x))
	if Depth(y) > Depth(x) || Depth(y) == Depth(x) && winsTie {
		x, y = y, x
	}
	if !IsGlob(x) && strings.HasPrefix(y, "**/") {
		return x + "/" + y
	}
	return x
}

// Depth returns how many folders below the project an entry's [Base] lies.
func Depth(entry string) int {
	if base := Base(entry); base != "." {
		return 1 + strings.Count(base, "/")
	}
	return 0
}
