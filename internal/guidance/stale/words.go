package stale

import (
	"bytes"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
)

// This file finds names in a project's code, whatever its language.

// maxCodeBytes is how much code is read. Past that, nothing is said about names.
const maxCodeBytes = 256 << 20

const minSymbolBytes = 6

// isCompound reports whether a word is made of several, as snake_case, camelCase and CONSTANT_CASE are.
func isCompound(word []byte) bool {
	for i := 1; i < len(word) && len(word) >= minSymbolBytes; i++ {
		if before, c := word[i-1], word[i]; before != '_' && c == '_' || before >= 'a' && c >= 'A' && c <= 'Z' {
			return true
		}
	}
	return false
}

// compounds yields the compound words of a text, each with the text before it.
func compounds(text []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(word, before []byte) bool) {
		start := 0
		for i := 0; i <= len(text); i++ {
			if i < len(text) && isWordByte(text[i]) {
				continue
			}
			if word := text[start:i]; isCompound(word) && !yield(word, text[:start]) {
				return
			}
			start = i + 1
		}
	}
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_'
}

// isCode reports whether a file can define a name: it is source, or a setting. Pages and data do not count.
func isCode(file string) bool {
	switch e := ending(file); e {
	case "":
		return true
	case "md", "mdx", "mdc", "rst", "txt", "png", "svg", "lock", "csv":
		return false
	case "json", "yaml":
		return !strings.Contains(path.Base(file), "lock") &&
			!passes(file, []string{"cassettes", "snapshots", "locales"})
	default:
		return hasEnding(file) ||
			slices.Contains([]string{"example", "env", "bash", "fish", "mm", "hs", "rake", "erb", "astro"}, e)
	}
}

// A presence is how the code has a name.
type presence int

const (
	absent presence = iota
	used
	declared
)

// lookUp sets the presence of each name: whether some file holds it, or has it in its path.
func (t *Tree) lookUp(names map[string]presence) {
	wanted := map[string]presence{}
	for name := range names {
		if _, known := t.presences[name]; !known {
			wanted[name] = absent
		}
	}
	if !t.searchCode(wanted) {
		for name := range wanted {
			wanted[name] = used // Nothing can be said of it.
		}
	}
	maps.Copy(t.presences, wanted)
	for name := range names {
		names[name] = t.presences[name]
	}
}

// searchCode is lookUp without its memory. It reports whether it has read all the code.
func (t *Tree) searchCode(names map[string]presence) (whole bool) {
	left := maxCodeBytes
	for file := range t.files {
		if len(names) == 0 || t.ctx.Err() != nil || left < 0 {
			return false
		}
		var text []byte
		if isCode(file) {
			// Only whether a name is there is taken from a file, so even one of credentials may be read.
			text, _ = t.source.ReadFile(t.abs(file), maxManifestBytes)
		}
		left -= len(text)
		for word, before := range compounds(append(text, "\n"+file...)) {
			if known, wanted := names[string(word)]; wanted && known != declared {
				if names[string(word)] = used; declares(word, before) {
					names[string(word)] = declared
				}
			}
		}
	}
	return true
}

// declares reports whether a word is declared where it stands, or is a constant or an environment variable. A name that
// the code only used may be a library's, and live on there.
func declares(word, before []byte) bool {
	if !bytes.ContainsFunc(word, unicode.IsLower) {
		return true
	}
	before = before[max(0, len(before)-200):]
	line := string(before[bytes.LastIndexByte(before, '\n')+1:])
	words := strings.Fields(line)
	if len(words) == 0 || !strings.HasSuffix(line, " ") {
		return false
	}
	last := words[len(words)-1]
	isMethod := slices.Contains([]string{"func", "public", "private", "protected"}, words[0]) &&
		!strings.ContainsAny(last, ":,") && !strings.Contains(line, "=")
	return isMethod || slices.Contains(cues().Declarers, last)
}
