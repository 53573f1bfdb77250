package archive

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mention"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
)

// This file finds the paths of another machine that an import leaves as they are.

var someHome = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\w./~-])((?:[A-Za-z]:)?[/\\](?:home|Users)[/\\]\w[\w.-]*)`)
})

// checkUnchangedText looks at a file that is copied as it is, such as a script.
func (i *importer) checkUnchangedText(member, text string) {
	if i.paths.Rewrite(text) == text {
		return
	}
	for n, line := range strings.Split(text, "\n") {
		if i.paths.Rewrite(line) != line {
			i.need("path", label(member), fmt.Sprintf("line %d", n+1),
				"It has a path of the source machine, and is copied as it is. Edit it.")
			return
		}
	}
}

// checkRemapped looks at settings whose paths have been remapped.
func (i *importer) checkRemapped(where string, root *jsonc.Node) {
	for steps, node := range root.All() {
		isRule := slices.ContainsFunc(steps, mention.IsRuleKey)
		for _, text := range []string{node.Key, node.Str()} {
			switch other := i.otherHome(text); {
			case isRule && (other != "" || i.hintsAtOldHome(text)):
				i.need("path", text, where, "This permission rule names another home, and matches nothing in this one.")
			case other != "":
				i.need("path", other, where, "It is no folder here. Give --map for it, or edit the setting.")
			case i.splitsAtSpace(text) && (isRule || slices.Contains(steps, "command")):
				i.need("path", text, where, "The new path has a space. Quote it, if a shell reads this.")
			}
		}
	}
}

// otherHome returns a home in a text that this machine does not have, or "".
func (i *importer) otherHome(text string) string {
	text = i.withoutOwnHome(text)
	if source := i.in.Manifest.SourceHome; len(source) > 1 && source != i.Env.Home &&
		strings.Contains(text+"/", source+"/") && strings.Count(source, "/") > 1 {
		return source
	}
	for _, match := range someHome().FindAllStringSubmatch(text, -1) {
		if !host.Exists(match[1]) {
			return match[1]
		}
	}
	return ""
}

func (i *importer) withoutOwnHome(text string) string {
	return strings.ReplaceAll(text+"/", filepath.ToSlash(i.Env.Home)+"/", "~/")
}

// hintsAtOldHome reports whether a pattern names the source's home in a way that cannot be remapped: */name/.ssh, or
// ~name.
func (i *importer) hintsAtOldHome(pattern string) bool {
	name := pathmap.Base(i.in.Manifest.SourceHome)
	pattern = strings.ReplaceAll(i.withoutOwnHome(pattern), `\`, "/")
	return name != filepath.Base(i.Env.Home) &&
		(strings.Contains(pattern, "/"+name+"/") || strings.Contains(pattern, "~"+name+"/"))
}

// splitsAtSpace reports whether the new home has a space, and stands without quotes after another word.
func (i *importer) splitsAtSpace(text string) bool {
	return strings.Contains(i.Env.Home, " ") && strings.Contains(text, " "+filepath.ToSlash(i.Env.Home))
}
