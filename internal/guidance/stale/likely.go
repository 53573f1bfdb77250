package stale

import (
	"path"
	"slices"
	"strings"
)

// likelyPath guesses what a missing path is called now: the folder that a file was split into, the same path in a
// deeper folder, the one file of that name elsewhere, or else a neighbour with a similar name.
func (t *Tree) likelyPath(missing string) string {
	dir, name := path.Split(missing)
	if t.isDir(stem(missing)) {
		return stem(missing)
	}
	if deeper := t.endingIn(".", missing); dir != "" && deeper != "" && !passes(deeper, cues().Samples) {
		return deeper
	}
	if moved := t.byName[name]; len(moved) == 1 && t.files[moved[0]] {
		return moved[0]
	}
	if renamed := t.closest(name, t.children[path.Clean(dir)]); renamed != "" {
		return dir + renamed
	}
	return ""
}

// maxCompared is how many pairs of names one run compares. Later findings come without a likely name.
const maxCompared = 50_000

// closest returns the candidate that is most like a name, or "" if none is much like it.
func (t *Tree) closest(name string, candidates []string) (best string) {
	if t.compared += len(candidates); t.compared > maxCompared {
		return ""
	}
	most := 0.6
	for _, candidate := range candidates {
		likeness := similarity(stem(name), stem(candidate))
		if ending(name) != ending(candidate) {
			likeness -= 0.3
		}
		if likeness > most {
			best, most = candidate, likeness
		}
	}
	return best
}

// similarity is the share of letter pairs that two names have in common, raised when one contains the other.
func similarity(a, b string) float64 {
	pairs := func(name string) (list []string) {
		name = " " + strings.ToLower(name) + " "
		for i := range len(name) - 1 {
			list = append(list, name[i:i+2])
		}
		return list
	}
	x, y, common := pairs(a), pairs(b), 0
	for _, pair := range x {
		if slices.Contains(y, pair) {
			common++
		}
	}
	likeness := 2 * float64(common) / float64(len(x)+len(y))
	if min(len(a), len(b)) >= 3 && (strings.Contains(a, b) || strings.Contains(b, a)) {
		likeness += 0.2
	}
	return likeness
}

func stem(name string) string { return strings.TrimSuffix(name, "."+ending(name)) }
