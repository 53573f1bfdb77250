package stale

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// A setting is where a path stands, which says how surely it is meant as one.
type setting int

const (
	asArgument setting = iota // Of a command, where it is often an example or an output.
	inProse
	inCode
	asLink // Or as the program that a command runs.
)

const (
	maxPathBytes = 300
	// minPeers is how many existing files with the same ending a section must name before a bare name counts as one too.
	minPeers = 3
)

// asPath returns the path that a word names, without "::test", ":line" or "#anchor". It refuses URLs, absolute paths,
// flags, package scopes, globs and placeholders.
func asPath(word string) (string, bool) {
	if strings.Contains(word, "://") || len(word) > maxPathBytes {
		return "", false
	}
	if at := strings.IndexAny(word, ":#"); at > 0 && hasEnding(word[:at]) {
		word = word[:at]
	}
	plain := !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-/ ", r)
	})
	if !plain || word == "" || word[0] == '/' || word[0] == '-' || strings.Contains(word, "...") {
		return "", false
	}
	return path.Clean(word), path.Clean(word) != "."
}

func ending(name string) string {
	if base := path.Base(name); strings.LastIndexByte(base, '.') > 0 {
		return path.Ext(base)[1:]
	}
	return ""
}

func hasEnding(name string) bool {
	return slices.Contains(cues().SourceEndings, ending(name)) || slices.Contains(cues().OtherEndings, ending(name))
}

// resolve returns where a name exists, counted from a base or from a folder that the section has named, or "".
func (c *checker) resolve(name string) string {
	for _, base := range slices.Concat(c.bases, c.folders) {
		if full := path.Join(base, name); c.exists(full) {
			return full
		}
	}
	return ""
}

func (c *checker) checkPath(word string, at setting) {
	name, ok := asPath(word)
	bare := !strings.Contains(word, "/")
	// A lone word in prose, or one of no known ending, is a file's name only if the project had that very file.
	faint := bare && (at == inProse || at != asLink && !hasEnding(name))
	if !ok || c.seen[word] || faint && !c.mayBeFormerFile(name) || c.resolve(name) != "" {
		return
	}
	var places []string
	for _, base := range slices.Concat(c.bases, c.folders) {
		if full := path.Join(base, name); !strings.HasPrefix(full, "..") {
			places = append(places, full)
		}
	}
	if len(places) == 0 || slices.ContainsFunc(places, c.excused) || c.isModule(places) {
		return
	}
	full, certain := "", false
	switch former := slices.IndexFunc(places, c.once); {
	case faint && (former < 0 || !c.past().files[places[former]]):
	case former >= 0 && at != asLink && word == path.Base(name)+"/" && !within(c.governs, places[former]):
		// A lone name such as assets/ is too common to mean a folder that once lay further up.
	case former >= 0 && (at == asLink || !bare || c.endingIn(path.Dir(places[former]), name) == ""):
		full, certain = places[former], true
	case at == asLink && !isMadeUp(name) && (hasEnding(name) || !bare):
		full, certain = places[0], true
	case c.endsSomePath(name) && (bare || c.endingIn(c.governs, name) != "" || !c.isDir(path.Dir(places[0]))):
	case c.onceEnding(name) != "":
		full = c.onceEnding(name)
	case c.doubtful(word):
		c.seen[word] = at != asArgument // What the file has brought in as an example or an output stays one.
	case at != asArgument || strings.Count(name, "/") > 2:
		full, certain = c.anchor(name, word, places)
	}
	if full != "" {
		c.report(Reference{Name: word, Problem: quote(word) + " does not exist.", Instead: c.likelyPath(full), Certain: certain})
	}
}

// anchor returns where a missing name was meant to be, if the tree shows that it is meant as a path in it.
func (c *checker) anchor(name, word string, places []string) (full string, certain bool) {
	first, _, nested := strings.Cut(name, "/")
	isFile := hasEnding(name)
	if !nested {
		// Node.js is no file, and one that starts with _ or . is a rule for endings.
		isSource := slices.Contains(cues().SourceEndings, ending(name)) && c.endings[ending(name)] && ending(name) != "js"
		if (isSource || c.peers[ending(name)] >= minPeers) && unicode.IsLetter(rune(name[0])) && !slices.Contains(cues().Conventions, stem(name)) {
			return places[0], false
		}
		return "", false
	}
	for _, full := range places {
		start := strings.TrimSuffix(full, name[len(first):])
		if c.isDir(start) && (isFile || strings.HasSuffix(word, "/") || c.isDir(path.Dir(full)) && isFolderName(name)) {
			return full, c.isDir(path.Dir(full))
		}
	}
	return "", false
}

// isModule reports whether a name is an import path: a source file without its ending, or with that of its compiled
// form, or a Go package with a symbol.
func (c *checker) isModule(places []string) bool {
	return slices.ContainsFunc(places, func(full string) bool {
		switch ending(full) {
		case "":
			return slices.ContainsFunc(cues().SourceEndings, func(e string) bool { return c.files[full+"."+e] })
		case "js":
			return c.files[stem(full)+".ts"] && !c.once(full) && strings.Contains(strings.ToLower(c.sentence()), "import")
		}
		return !hasEnding(full) && c.isDir(stem(full))
	})
}

// isFolderName tells a deep folder from a branch such as docs/typo, and from a package's symbol such as a/b/run_all.
func isFolderName(name string) bool {
	base := path.Base(name)
	return strings.Count(name, "/") > 1 && !strings.ContainsAny(base, "._") && base == strings.ToLower(base)
}

// mayBeFormerFile takes a plain word such as "deploy" for a command, unless the section lists files like it.
func (c *checker) mayBeFormerFile(name string) bool {
	plain := name == strings.ToLower(name) && !strings.Contains(name, ".")
	return (!plain || c.peers[""] >= minPeers) && len(c.past().byName[name]) > 0
}

func quote(name string) string { return "`" + name + "`" }
