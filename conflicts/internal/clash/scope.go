package clash

import (
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/internal/guidance/applies"
)

// A scope is the sources that have one applies_to list.
type scope struct {
	appliesTo []string
	sources   []int
	with      []int // The other scopes that it loads with, by index. A pair is listed on one side only: the upper one.
}

// scopesOf groups the sources. A scope is compared only with those rooted at or above it, so siblings cost nothing.
func scopesOf(sources []Source) (scopes []*scope) {
	byList, byBase := map[string]*scope{}, map[string][]*scope{}
	for i, source := range sources {
		key := strings.Join(source.AppliesTo, "\x00")
		if byList[key] == nil {
			byList[key] = &scope{appliesTo: source.AppliesTo}
			scopes = append(scopes, byList[key])
			for _, base := range bases(source.AppliesTo) {
				byBase[base] = append(byBase[base], byList[key])
			}
		}
		byList[key].sources = append(byList[key].sources, i)
	}
	paired := map[[2]*scope]bool{}
	for i, s := range slices.Backward(scopes) {
		for _, dir := range ancestors(bases(s.appliesTo)) {
			for _, t := range byBase[dir] {
				if t != s && !paired[[2]*scope{s, t}] && !paired[[2]*scope{t, s}] && applies.Overlap(s.appliesTo, t.appliesTo) {
					paired[[2]*scope{s, t}] = true
					t.with = append(t.with, i)
				}
			}
		}
	}
	return scopes
}

func bases(list []string) []string {
	dirs := make([]string, len(list))
	for i, entry := range list {
		dirs[i] = applies.Base(entry)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// ancestors returns the directories with all those above them.
func ancestors(dirs []string) (all []string) {
	for _, dir := range dirs {
		for all = append(all, dir); dir != path.Dir(dir); all = append(all, dir) {
			dir = path.Dir(dir)
		}
	}
	return all
}
