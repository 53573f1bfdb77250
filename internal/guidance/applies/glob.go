package applies

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// maxExpansions bounds the work that braces can ask for. The alternatives past it are not compared.
const maxExpansions = 64

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\[\\{}]`) })

func overlap(x, y string) bool {
	if within(x, y) || within(y, x) {
		return true
	}
	if !IsGlob(x) && !IsGlob(y) {
		return false
	}
	others := patterns(y)
	for _, p := range patterns(x) {
		for _, q := range others {
			if intersect(p, q, isDoubleStar, segmentsIntersect) {
				return true
			}
		}
	}
	return false
}

// patterns returns an entry as lists of path segments, without braces. A pattern that may name a directory ends in
// "**". A glob that ends in an extension is taken to name files, or *.ts would overlap *.py in a folder x.ts.
func patterns(entry string) (all [][]string) {
	if !IsGlob(entry) {
		literal := strings.NewReplacer(`\`, `\\`, "[", `\[`, "{", `\{`, "}", `\}`).Replace(entry)
		return [][]string{strings.Split(literal+"/**", "/")}
	}
	for _, glob := range expand(entry) {
		segments := strings.Split(glob, "/")
		last := segments[len(segments)-1]
		hasExtension := strings.LastIndexByte(last, '.') > 0
		if !hasExtension && segments[0] != "**" || last == "*" {
			segments = append(segments, "**")
		}
		all = append(all, segments)
	}
	return all
}

// expand multiplies out braces, innermost first.
func expand(glob string) (done []string) {
	for queue := []string{glob}; len(queue) > 0 && len(done) < maxExpansions; {
		glob, queue = queue[len(queue)-1], queue[:len(queue)-1]
		// Escapes are blanked at the same length, so that only real braces are found.
		plain := escapes().ReplaceAllLiteralString(glob, "  ")
		end := strings.IndexByte(plain, '}')
		open := strings.LastIndexByte(plain[:max(end, 0)], '{')
		if open < 0 {
			done = append(done, glob)
			continue
		}
		head, tail := glob[:end], glob[end+1:]
		choices := strings.Split(head[open+1:], ",")
		for _, choice := range choices[:min(len(choices), maxExpansions)] {
			queue = append(queue, head[:open]+choice+tail)
		}
	}
	return done
}

// intersect reports whether two patterns can match one sequence. A star matches any run of elements, and same tells
// whether two other parts can match one element. It serves both the segments of a path and the characters of a name.
func intersect(p, q []string, star func(string) bool, same func(a, b string) bool) bool {
	// row[j] tells whether p[i:] and q[j:] intersect, and next[j] whether p[i+1:] and q[j:] do.
	next, row := make([]bool, len(q)+1), make([]bool, len(q)+1)
	for i := len(p); i >= 0; i-- {
		for j := len(q); j >= 0; j-- {
			moreP, moreQ := i < len(p), j < len(q)
			switch {
			case moreP && star(p[i]) || moreQ && star(q[j]):
				row[j] = moreP && next[j] || moreQ && row[j+1]
			case moreP && moreQ:
				row[j] = next[j+1] && same(p[i], q[j])
			default:
				row[j] = !moreP && !moreQ
			}
		}
		next, row = row, next
	}
	return next[0]
}

func isDoubleStar(segment string) bool { return segment == "**" }

func segmentsIntersect(a, b string) bool {
	isStar := func(c string) bool { return c == "*" }
	return a == b || intersect(characters(a), characters(b), isStar, charactersIntersect)
}

// characters splits a segment into stars and the parts that match one character: a literal, an escape, ? or a class.
func characters(segment string) (parts []string) {
	for runes := []rune(segment); len(runes) > 0; {
		n := 1
		if runes[0] == '\\' && len(runes) > 1 {
			n = 2
		} else if runes[0] == '[' {
			n = max(1, slices.Index(runes, ']')+1)
		}
		parts, runes = append(parts, string(runes[:n])), runes[n:]
	}
	return parts
}

func charactersIntersect(a, b string) bool {
	isSet := func(c string) bool { return c == "?" || len(c) > 1 && c[0] == '[' }
	if isSet(b) {
		a, b = b, a
	}
	return isSet(b) || doublestar.MatchUnvalidated(a, strings.TrimPrefix(b, `\`))
}

// Split divides a list of globs at the commas that are outside braces, and drops their quotes.
func Split(list string) (globs []string) {
	depth := 0
	isSeparator := func(r rune) bool {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		return r == ',' && depth <= 0
	}
	for glob := range strings.FieldsFuncSeq(list, isSeparator) {
		glob = strings.Trim(glob, " \t\n\"'")
		if glob != "" {
			globs = append(globs, glob)
		}
	}
	return globs
}
