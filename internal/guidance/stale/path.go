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

const maxPathBytes = 300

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
	if full, certain := c.evidence(name, word, places, at, faint); full != "" {
		c.report(Reference{Name: word, Problem: quote(word) + " does not exist.", Instead: c.likelyPath(full), Certain: certain})
	}
}

// evidence returns the place where a missing name was meant to be, or "" if nothing shows that it is the project's.
func (c *checker) evidence(name, word string, places []string, at setting, faint bool) (full string, certain bool) {
	bare := !strings.Contains(word, "/")
	if at == asLink {
		if former := slices.IndexFunc(places, c.once); former >= 0 || !isMadeUp(name) && (hasEnding(name) || !bare) {
			return places[max(0, former)], true
		}
		return "", false
	}
	for _, full := range places {
		switch base := path.Clean(strings.TrimSuffix(full, name)); {
		case !c.once(full) || faint && !c.past().files[full]:
		case c.endingIn(base, name) != "" && !c.listed[word]: // Text often leaves out the folder that it is about.
		case word == path.Base(name)+"/" && !within(c.governs, full): // Such as assets/, which is too common to mean one further up.
		case c.leftBehind(word, full):
			return full, true
		}
	}
	switch {
	case faint || at == asArgument || c.endingIn(".", name) != "":
	case c.doubtful(word):
		c.seen[word] = true // What the file has brought in as an example or an output stays one.
	case hasEnding(name) && c.leftBehind(word, c.onceEnding(name)):
		return c.onceEnding(name), false
	case namesFolder(name) && hasEnding(name) && slices.ContainsFunc(places, c.inFolder):
		return places[slices.IndexFunc(places, c.inFolder)], true
	case c.listed[word] && hasEnding(name):
		return places[0], false
	}
	return "", false
}

// namesFolder tells src/a.ts from ./a.ts and ../a.ts, whose folders exist in any project.
func namesFolder(name string) bool { return strings.Trim(path.Dir(name), "./") != "" }

func (c *checker) inFolder(full string) bool { return c.isDir(path.Dir(full)) }

// isModule reports whether a name is an import path: a source file without its ending, or with that of its compiled
// form, or a Go package with a symbol.
func (c *checker) isModule(places []string) bool {
	return slices.ContainsFunc(places, func(full string) bool {
		switch ending(full) {
		case "":
			return slices.ContainsFunc(cues().SourceEndings, func(e string) bool { return c.files[full+"."+e] })
		case "js":
			return c.files[stem(full)+".ts"] && !c.once(full)
		}
		return !hasEnding(full) && c.isDir(stem(full))
	})
}

// mayBeFormerFile takes a plain word such as "deploy" for a command, unless the section lists files like it.
func (c *checker) mayBeFormerFile(name string) bool {
	plain := name == strings.ToLower(name) && !strings.Contains(name, ".")
	return (!plain || c.listed[name]) && len(c.past().byName[name]) > 0
}

func quote(name string) string { return "`" + name + "`" }
