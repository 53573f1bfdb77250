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
	asTest                    // What a test runner is told to run.
	inProse
	inCode
	asProgram // The script that a command runs.
	asLink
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
	if strings.HasPrefix(word, "/") && at != asArgument {
		c.checkFromRoot(word)
		return
	}
	name, ok := asPath(word)
	if ok && c.seen[word] {
		c.noteAgain(word)
		return
	}
	bare := !strings.Contains(word, "/")
	// A lone word in prose, or one of no known ending, is a file's name only if the project had that very file.
	faint := bare && (at == inProse || at != asLink && !c.hasEnding(name))
	if !ok || c.resolve(name) != "" || faint && !c.mayBeFormerFile(name) {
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
	if (at == asLink || namesFolder(name)) && c.checkCase(word, name, places) {
		return
	}
	if full, certain := c.evidence(name, word, places, at, faint); full != "" {
		c.reportPath(word, name, full, certain)
	}
}

// checkFromRoot checks a path with a leading slash. Since that is mostly a route or a command, it needs history.
func (c *checker) checkFromRoot(word string) {
	name, ok := asPath(word[1:])
	if ok && c.hasEnding(name) && c.resolve(name) == "" && c.endingIn(".", name) == "" && !c.excused(name) &&
		c.leftBehind(word, name) {
		c.reportPath(word, name, name, true)
	}
}

// checkCase reports a path that exists in another letter case, which fails on Linux whatever the words around it say.
func (c *checker) checkCase(word, name string, places []string) bool {
	for _, full := range places {
		actual := c.folded()[strings.ToLower(full)]
		if actual == "" || !c.hasEnding(name) {
			continue
		}
		r := Reference{Name: word, Problem: quote(word) + " does not exist.", Instead: actual, Certain: true}
		if inBase := actual[max(0, len(actual)-len(name)):]; strings.EqualFold(inBase, name) {
			r.Old, r.New = name, inBase
		}
		c.report(r)
		return true
	}
	return false
}

// reportPath reports that a word, which holds name, stands for the missing path full.
func (c *checker) reportPath(word, name, full string, certain bool) {
	r := Reference{Name: word, Problem: quote(word) + " does not exist.", Instead: c.likelyPath(full), Certain: certain}
	if moved := c.renamed(full); moved != "" {
		r.Instead = moved
		if inBase, ok := strings.CutPrefix(moved, strings.TrimSuffix(full, name)); ok && certain &&
			strings.HasSuffix(full, name) {
			r.Old, r.New = name, inBase
		}
	}
	c.report(r)
}

// renamed returns the file that git shows a missing one to have become, or "".
func (t *Tree) renamed(full string) string {
	const maxRenames = 3
	for i := 0; i < maxRenames && t.past().files[full] && !t.files[full]; i++ {
		full = t.history.RenamedTo(full)
	}
	if !t.files[full] {
		return ""
	}
	return full
}

// hasEnding also knows the endings of the project's own files.
func (t *Tree) hasEnding(name string) bool {
	return hasEnding(name) ||
		ending(name) != "" && t.endings[ending(name)] && path.Base(name) == strings.ToLower(path.Base(name))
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
