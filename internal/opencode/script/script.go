// Package script answers a few questions about a JavaScript or TypeScript file from its tokens, without running it.
// Where the answer would take running it, the answer is that it is not known.
package script

import (
	"slices"
	"strings"
)

// A Script is a source file.
type Script struct{ tokens []token }

// Parse accepts any text.
func Parse(source string) *Script { return &Script{tokenize(source)} }

// A Kind says what a file exports.
type Kind int

// The kinds. Those from Function on are of the default export.
const (
	None  Kind = iota // Nothing.
	Named             // Only under names.
	Function
	Object
	Unknown
)

// An Export describes a file's default export.
type Export struct {
	Kind Kind
	Line int
	Keys []string // Of an Object.
	From string   // The module whose default export an Unknown one is, if that is so.
}

// Has reports whether the export is an object with the given key.
func (e Export) Has(key string) bool { return slices.Contains(e.Keys, key) }

func (s *Script) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{}
	}
	return s.tokens[i]
}

// is reports whether the tokens from i on are the given words and marks.
func (s *Script) is(i int, texts ...string) bool {
	for j, want := range texts {
		if t := s.at(i + j); t.text != want || t.kind == text {
			return false
		}
	}
	return true
}

// after returns the index that follows a token, or the whole of a bracket.
func (s *Script) after(i int) int { return max(i, s.at(i).pair) + 1 }

// DefaultExport describes what the file exports.
func (s *Script) DefaultExport() (export Export) {
	for i := 0; i < len(s.tokens); i = s.after(i) {
		var found Export
		switch {
		case s.is(i, "export", "default"):
			found = s.value(i+2, 0)
		case s.is(i, "module", ".", "exports", "="), s.is(i, "exports", ".", "default", "="):
			found = s.value(i+4, 0)
		case s.is(i, "export", "{"):
			found = s.exportList(i + 1)
		case s.is(i, "export") && !s.is(i+1, "type") && !s.is(i+1, "interface"):
			found.Kind = Named
		}
		if found.Line = s.at(i).line; found.Kind > Named {
			return found
		} else if found.Kind > export.Kind {
			export = found
		}
	}
	return export
}

// exportList reads export { a, b as default } from "module".
func (s *Script) exportList(open int) Export {
	end := s.at(open).pair
	for i := open + 1; i < end; i++ {
		switch {
		case !s.is(i, "default") || s.is(i+1, "as"):
		case s.is(end+1, "from") && !s.is(i-1, "as"):
			return Export{Kind: Unknown, From: s.at(end + 2).text}
		case s.is(end+1, "from"):
			return Export{Kind: Unknown}
		default:
			return s.value(i-2, 0)
		}
	}
	if end == open+1 {
		return Export{}
	}
	return Export{Kind: Named}
}

// value describes the expression that starts at i.
func (s *Script) value(i, depth int) Export {
	switch next := s.after(i); {
	case depth > 8:
	case s.is(i, "async"), s.is(i, "function"), s.is(next, "=>"), s.is(i, "(") && s.is(next, ":"):
		return Export{Kind: Function}
	case s.is(i, "("):
		return s.value(i+1, depth+1)
	case s.is(i, "{"):
		if keys, spreads := s.keys(i); !spreads {
			return Export{Kind: Object, Keys: keys}
		}
	case s.is(i, "define", "("):
		return s.value(i+2, depth+1)
	case s.is(i+1, ".", "define", "("):
		return s.value(i+4, depth+1)
	case s.at(i).kind == word && !s.is(next, "(") && !s.is(next, "."):
		return s.definition(s.at(i).text, depth+1)
	}
	return Export{Kind: Unknown}
}

// definition describes what a name stands for at the top level of the file.
func (s *Script) definition(name string, depth int) Export {
	for i := 0; i < len(s.tokens); i = s.after(i) {
		switch {
		case s.is(i, "function", name):
			return Export{Kind: Function}
		case s.is(i, "import", name, "from"):
			return Export{Kind: Unknown, From: s.at(i + 3).text}
		case s.is(i, "const", name), s.is(i, "let", name), s.is(i, "var", name):
			for i < len(s.tokens) && !s.is(i, "=") { // A type may come first.
				i = s.after(i)
			}
			return s.value(i+1, depth)
		}
	}
	return Export{Kind: Unknown}
}

// keys returns the keys of the object that opens at the given index, and whether it spreads another into itself.
func (s *Script) keys(open int) (keys []string, spreads bool) {
	for i := open + 1; i < s.at(open).pair; i = s.after(i) {
		if !s.is(i-1, ",") && i != open+1 {
			continue
		}
		key := i
		if s.is(i, "async") && s.at(i+1).kind != mark || s.is(i, "[") {
			key++
		}
		if spreads = spreads || s.is(i, "."); s.at(key).kind != mark {
			keys = append(keys, s.at(key).text)
		}
	}
	return keys, spreads
}

// HookNames returns what could be the hooks of a v1 plugin, each once: the keys of objects that are returned, and
// any other quoted key with a dot in it.
func (s *Script) HookNames() (names []string) {
	seen := map[string]bool{}
	add := func(found ...string) {
		for _, name := range found {
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	inner := 0 // An object that a hook returns, up to this index, holds no hooks.
	for i, t := range s.tokens {
		returned := s.is(i-1, "return", "{") || s.is(i-2, "=>", "(", "{") ||
			s.is(i-2, "Hooks", "=", "{") || s.is(i-2, "hooks", "=", "{")
		switch {
		case returned && i >= inner:
			keys, _ := s.keys(i)
			add(keys...)
			inner = t.pair
		case t.kind == text && strings.Contains(t.text, ".") &&
			(s.is(i+1, ":") && !s.is(i-1, "case") || s.is(i+1, "(") || s.is(i+1, "]", "=")):
			add(t.text)
		}
	}
	return names
}

// Imports returns the first line that imports or requires a package or a part of it, or 0.
func (s *Script) Imports(name string) int {
	for i, t := range s.tokens {
		if s.isModule(i) && (t.text == name || strings.HasPrefix(t.text, name+"/")) {
			return t.line
		}
	}
	return 0
}

// Calls returns the first line with a call such as name.session.get(…), or 0.
func (s *Script) Calls(name string) int {
	for i, t := range s.tokens {
		if s.is(i, name, ".") && s.is(i+3, ".") && s.is(i+5, "(") {
			return t.line
		}
	}
	return 0
}
