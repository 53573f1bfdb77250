package permission

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/lore/lore/internal/base/jsonc"
)

// An Effect is an answer to a request.
type Effect string

// The effects.
const (
	Allow Effect = "allow"
	Ask   Effect = "ask"
	Deny  Effect = "deny"
)

// Stricter reports whether e lets less through than other.
func (e Effect) Stricter(other Effect) bool {
	return e == Deny && other != Deny || e == Ask && other == Allow
}

// A Rule gives an effect to the requests that match its two patterns. These may hold the value behind a placeholder:
// print [Rule.String], or the fields that are as written.
type Rule struct {
	Action, Resource string
	Effect           Effect

	WrittenAction, WrittenResource string
	Path                           string // Of the file, or the name of a variable. Empty for a built-in rule.
	Line                           int
	Agent                          string // The agent whose own rule this is, if any.
	Hidden                         bool   // A placeholder is part of a pattern.
}

// BuiltIn reports whether the rule is OpenCode's own.
func (r *Rule) BuiltIn() bool { return r.Path == "" }

// String returns the rule as written, such as: bash "git push *" deny.
func (r *Rule) String() string {
	return fmt.Sprintf(`%s "%s" %s`, r.WrittenAction, r.WrittenResource, r.Effect)
}

// Matches reports whether the rule applies to a request.
func (r *Rule) Matches(action, resource string) bool {
	return Match(r.Action, action) && Match(r.Resource, resource)
}

// builtIn takes lines of an action, a resource and an effect, apart by spaces. The resource may hold spaces too.
func builtIn(agent string, lines ...string) []*Rule {
	rules := make([]*Rule, len(lines))
	for i, line := range lines {
		first, last := strings.Index(line, " "), strings.LastIndex(line, " ")
		action, resource := line[:first], line[first+1:last]
		rules[i] = &Rule{
			Action: action, Resource: resource, Effect: Effect(line[last+1:]),
			WrittenAction: action, WrittenResource: resource, Agent: agent,
		}
	}
	return rules
}

func newRule(path string, line int, action, resource *jsonc.Node, effect string) *Rule {
	return &Rule{
		Action: action.Text, Resource: resource.Text, Effect: Effect(effect),
		WrittenAction: action.Written(), WrittenResource: resource.Written(), Path: path, Line: line,
		Hidden: resource.Text != resource.Written() && strings.Contains(resource.Written(), "{") ||
			strings.Contains(action.Written(), "{"),
	}
}

// Match reports whether a pattern covers the whole of a value. "*" is any run of characters and "?" is one; a
// backslash counts as a slash; and a pattern that ends in " *" also matches without that ending.
func Match(pattern, value string) bool {
	if pattern == "*" {
		return true
	}
	// Most rules are ruled out by their first characters.
	for i := 0; i < min(len(pattern), len(value)) && pattern[i] != '*' &&
		pattern[i] != '?' && pattern[i] != '\\' && pattern[i] != '/'; i++ {
		if pattern[i] != value[i] {
			return false
		}
	}
	pattern, value = strings.ReplaceAll(pattern, `\`, "/"), strings.ReplaceAll(value, `\`, "/")
	if bare, ok := strings.CutSuffix(pattern, " *"); ok && glob(bare, value) {
		return true
	}
	return glob(pattern, value)
}

// glob backs up only to the last star, so that its cost is bounded by the product of the lengths.
func glob(pattern, value string) bool {
	p, v, starP, starV := 0, 0, -1, 0
	for v < len(value) {
		_, size := utf8.DecodeRuneInString(value[v:])
		switch {
		case p < len(pattern) && pattern[p] == '*':
			p++
			starP, starV = p, v
		case p < len(pattern) && pattern[p] == '?' && size < utf8.UTFMax:
			p, v = p+1, v+size
		case size == utf8.UTFMax && strings.HasPrefix(pattern[p:], "??"): // JavaScript counts such a character as two.
			p, v = p+2, v+size
		case strings.HasPrefix(pattern[p:], value[v:v+size]):
			p, v = p+size, v+size
		case starP >= 0:
			_, skipped := utf8.DecodeRuneInString(value[starV:])
			starV += skipped
			p, v = starP, starV
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}
