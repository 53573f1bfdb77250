// Package mention finds what may be paths in prompts, scripts and settings. It reads no file: whether a mention names
// one is for the caller to see.
package mention

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/script"
)

// A Base is what a path starts from.
type Base int

// The bases.
const (
	Relative Base = iota // The file that has the mention, or its config folder.
	Config               // OpenCode's config folder.
	Home
	Absolute
)

// A Mention is a path, with slashes. It ends before the first name that has a wildcard or a slot.
type Mention struct {
	Base   Base
	Path   string
	Inline bool // It follows an @, with which OpenCode puts the file into a prompt.
}

var (
	word = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			"(?:\\$?\\{(?:env:)?[\\w.:$/-]*\\}|<\\w[\\w-]*>|\\b[A-Za-z]:/|[^\\s\"'`()\\[\\]<>{}=:,;|&])+")
	})
	configFolder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\.config\}?/opencode|XDG_CONFIG_HOME\}?/opencode|OPENCODE_CONFIG_DIR\}?)/`)
	})
	homeFolder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:~|\$HOME|\$\{HOME\}|\{env:HOME\})/`)
	})
	variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\$\w+|\$?\{[^}]*\})/`) })
)

// InText returns the words of a prompt or a shell script that have a slash or an extension.
func InText(text string) (found []Mention) {
	text = strings.NewReplacer(`\\`, "/", `\`, "/", "{file:", " ", "file://", " ").Replace(text)
	for _, w := range word().FindAllString(text, -1) {
		if w = strings.TrimRight(strings.TrimLeft(w, "*"), "*.!?"); strings.ContainsAny(w, "/.") {
			found = append(found, parse(w)...)
		}
	}
	return found
}

// InScript is [InText] for the strings of a script. There a lone name counts too, since paths are joined from parts.
func InScript(source *script.Script) (found []Mention) {
	for _, literal := range source.Literals() {
		found = append(found, InText(literal)...)
		if !strings.ContainsAny(literal, "/. ") {
			found = append(found, parse(literal)...)
		}
	}
	return found
}

// InSettings is [InText] for the strings of a config. It passes over permission rules: what they name is protected,
// and not needed.
func InSettings(root *jsonc.Node) (found []Mention) {
	for steps, node := range root.All() {
		if node.Is(jsonc.String) && !slices.ContainsFunc(steps, IsRuleKey) {
			found = append(found, InText(node.Text)...)
		}
	}
	return found
}

// IsRuleKey reports whether a key of a config or an agent holds permission rules.
func IsRuleKey(key string) bool {
	return key == "permission" || key == "permissions" || key == "policies"
}

// parse returns the mention that a word makes, if it makes one.
func parse(w string) []Mention {
	var m Mention
	w, m.Inline = strings.CutPrefix(w, "@")
	if at := configFolder().FindStringIndex(w); at != nil {
		m.Base, w = Config, w[at[1]:]
	} else if at := homeFolder().FindStringIndex(w); at != nil {
		m.Base, w = Home, w[at[1]:]
	} else if at := variable().FindStringIndex(w); at != nil {
		w = w[at[1]:]
	} else if strings.HasPrefix(w, "/") || len(w) > 1 && w[1] == ':' {
		m.Base = Absolute
	}
	if slot := strings.IndexAny(w, "*?<{$#"); slot >= 0 && w[slot] == '#' {
		w = w[:slot] // A link to a heading.
	} else if slot >= 0 {
		w = w[:strings.LastIndexByte(w[:slot], '/')+1]
	}
	if m.Path = w; strings.Trim(w, "./") == "" || strings.HasPrefix(w, "//") {
		return nil
	}
	return []Mention{m}
}
