package stale

import (
	"path"
	"slices"
	"strings"
)

// This file decides whether a path that does not exist was meant as one of the project's.

// evidence returns the place where a missing name was meant to be, or "" if nothing shows that it is the project's.
func (c *checker) evidence(name, word string, places []string, at setting, faint bool) (full string, certain bool) {
	if at == asLink {
		// A page of a site may link to what the site's build makes.
		plausible := !isMadeUp(name) && (hasEnding(name) || strings.Contains(word, "/")) &&
			(!c.Loose || ending(name) == "md") &&
			!strings.Contains(name, "../blob/")
		if former := slices.IndexFunc(places, c.once); former >= 0 || plausible {
			return places[max(0, former)], true
		}
		return "", false
	}
	for _, full := range places {
		switch base := path.Clean(strings.TrimSuffix(full, name)); {
		case !c.once(full) || faint && !c.past().files[full] || c.Loose && !strings.Contains(name, "/"):
		case c.endingIn(base, name) != "" && !c.listed[word]: // Text often leaves out the folder that it is about.
		// Such as assets/, which is too common to mean one further up.
		case word == path.Base(name)+"/" && !within(c.Governs, full):
		case c.leftBehind(word, full): // A bare name may since have come to mean another file, or be only an example.
			return full, strings.Contains(word, "/") && !c.Loose
		}
	}
	if faint || at == asArgument || !c.hasEnding(name) || c.endingIn(".", name) != "" {
		return "", false
	}
	return c.likeness(name, word, places, at)
}

// likeness is the evidence, short of history, that a missing file is meant as one of the project's.
func (c *checker) likeness(name, word string, places []string, at setting) (full string, certain bool) {
	inFolder := slices.IndexFunc(places, c.inFolder)
	if !namesFolder(name) {
		inFolder = -1
	}
	top, _, _ := strings.Cut(name, "/")
	switch {
	case at == asProgram && inFolder >= 0 && !c.Loose && !isMadeUp(name) && !passes(c.bases[0], cues().Samples) &&
		!isOfAnotherCheckout(c.sentence()):
		return places[inFolder], true // Whatever the sentence says, a script must exist to be run.
	case c.doubtful(word):
		c.seen[word] = true // What the file has brought in as an example or an output stays one.
	case c.leftBehind(word, c.onceEnding(name)):
		return c.onceEnding(name), false
	case inFolder >= 0:
		return places[inFolder], at != asTest && hasEnding(name) && !isToolsFolder(top)
	case at == asTest:
	case c.listed[word],
		namesFolder(name) && top != ".." && c.isDir(c.resolve(top)) && says(c.wordsBefore(word), cues().Pointing),
		slices.Contains(cues().Guides, name) && says(c.wordsBefore(word), cues().Pointing):
		return places[0], false
	}
	return "", false
}

// isToolsFolder reports whether a folder is one such as .claude, in which each person's tools make files.
func isToolsFolder(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".." && name != ".github"
}
