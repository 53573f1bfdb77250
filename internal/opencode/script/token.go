package script

import "strings"

type tokenKind int

const (
	word  tokenKind = iota + 1 // A name, a keyword or a number.
	text                       // A string, without its quotes.
	mark                       // One character of punctuation, or "=>".
	other                      // A template or a regular expression.
)

type token struct {
	kind tokenKind
	text string
	line int
	pair int // For an opening bracket, the index of its closing one.
}

// maxNesting bounds templates inside templates.
const maxNesting = 100

func tokenize(source string) (tokens []token) {
	var open []int
	for line := 1; source != ""; {
		var previous token
		if len(tokens) > 0 {
			previous = tokens[len(tokens)-1]
		}
		kind, size := next(source, previous, 0)
		t := token{kind: kind, text: source[:size], line: line}
		line, source = line+strings.Count(t.text, "\n"), source[size:]
		switch {
		case kind == 0:
			continue
		case kind == text:
			t.text = strings.TrimSuffix(t.text[1:], t.text[:1])
		case kind == mark && strings.ContainsAny(t.text, "([{"):
			open = append(open, len(tokens))
		case kind == mark && strings.ContainsAny(t.text, ")]}") && len(open) > 0:
			tokens[open[len(open)-1]].pair, open = len(tokens), open[:len(open)-1]
		}
		tokens = append(tokens, t)
	}
	for _, i := range open {
		tokens[i].pair = len(tokens)
	}
	return tokens
}

// next returns the kind and the size of what source starts with. Space and comments have no kind.
func next(source string, previous token, depth int) (tokenKind, int) {
	switch c := source[0]; {
	case c <= ' ':
		return 0, 1
	case strings.HasPrefix(source, "//") || strings.HasPrefix(source, "#!"):
		return 0, through(source, "\n")
	case strings.HasPrefix(source, "/*"):
		return 0, 2 + through(source[2:], "*/")
	case c == '"' || c == '\'':
		return text, delimited(source)
	case c == '`':
		return other, template(source, depth)
	case c == '/' && startsValue(previous):
		return other, delimited(source)
	case strings.HasPrefix(source, "=>"):
		return mark, 2
	case !isWordByte(c):
		return mark, 1
	}
	size := 1
	for size < len(source) && isWordByte(source[size]) {
		size++
	}
	return word, size
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// startsValue reports whether a slash after a token opens a regular expression, and does not divide.
func startsValue(previous token) bool {
	return previous.kind == 0 || previous.kind == mark && !strings.ContainsAny(previous.text, ")]}<") ||
		previous.text == "return"
}

func through(source, end string) int {
	if i := strings.Index(source, end); i >= 0 {
		return i + len(end)
	}
	return len(source)
}

// delimited measures a string or a regular expression. Neither goes past its line.
func delimited(source string) int {
	inClass := false
	for i := 1; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == '\n':
			return i
		case source[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == source[0] && !inClass:
			return i + 1
		}
	}
	return len(source)
}

func template(source string, depth int) int {
	for i := 1; i < len(source); i++ {
		switch {
		case source[i] == '\\':
			i++
		case source[i] == '`':
			return i + 1
		case strings.HasPrefix(source[i:], "${") && depth < maxNesting:
			i += substitution(source[i+1:], depth+1)
		}
	}
	return len(source)
}

// substitution measures code from an opening brace to its closing one.
func substitution(source string, depth int) (size int) {
	var previous token
	for braces := 0; size < len(source); {
		kind, n := next(source[size:], previous, depth)
		if kind != 0 {
			previous = token{kind: kind, text: source[size : size+n]}
		}
		size += n
		if kind == mark && previous.text == "{" {
			braces++
		} else if kind == mark && previous.text == "}" {
			if braces--; braces == 0 {
				break
			}
		}
	}
	return size
}
