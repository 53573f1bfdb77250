package jsonc

import "strings"

// layout is the text of a parsed node that carries no meaning. In a member it lies like this:
//
//	lead "key" colon value after , trail
type layout struct {
	key, value token
	lead       string
	colon      string
	after      string
	trail      string   // The rest of the line.
	adopted    []string // Comments to print above the node.

	inside inside
	home   *place // The container that the node was parsed in.
	index  int    // Its position there.
}

// A token remembers how a text was spelled, so that it is printed the same while the text is unchanged.
type token struct{ text, raw string }

// A place identifies a parsed container, also in its clones.
type place struct{ children int }

// inside is the layout between the brackets of an object or array.
type inside struct {
	place         *place
	open          string   // The rest of the line after the opening bracket.
	close         string   // What precedes the closing bracket.
	footer        []string // Comments to print below the last child.
	pad           string   // The blanks before the first child.
	indent        string   // Of the line with the opening bracket.
	childIndent   string
	multiline     bool
	oneLine       bool
	trailingComma bool
}

// commentEnd returns the length of the comment that text starts with, or 0.
func commentEnd(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	default:
		return 0
	}
	return len(text)
}

// comments returns the comments in the gap between two tokens.
func comments(gap string) (found []string) {
	for i := 0; i < len(gap); i++ {
		if size := commentEnd(gap[i:]); size > 0 {
			found = append(found, strings.TrimRight(gap[i:i+size], " \t"))
			i += size - 1
		}
	}
	return found
}

// splitGap cuts a gap at its first line break outside a comment. With none, all of it belongs to what follows.
func splitGap(gap string) (sameLine, rest string) {
	for i := 0; i < len(gap); i++ {
		if gap[i] == '\r' || gap[i] == '\n' {
			return gap[:i], gap[i:]
		}
		i += max(commentEnd(gap[i:])-1, 0)
	}
	return "", gap
}

func breaksLine(gap string) bool { return gap != "" && (gap[0] == '\n' || gap[0] == '\r') }

func blanks(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }
