package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/report"
)

// homePath matches a path below a home folder, and has groups for that folder and its owner.
var homePath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		"(?:^|[\\s`\"'(=]|file://)((?:/Users/|/home/|[A-Z]:\\\\Users\\\\)([A-Za-z][\\w.-]*))[/\\\\]\\w",
	)
})

// isNobody reports whether a home folder's name is a placeholder, or an account of a container or a CI runner.
func isNobody(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "user") || strings.Contains(name, "name") || strings.HasPrefix(name, "your") ||
		slices.Contains(strings.Fields(
			"me you x foo alice bob john jane someone dev developer example test admin shared public default root "+
				"runner node ubuntu vscode app agent linuxbrew sandbox claude codespace coder jovyan git www"), name)
}

func checkHomePaths(p *pass) {
	for file, doc := range p.prose() {
		if file.Scope != discover.InProject || file.Kind == discover.Doc {
			continue
		}
		for i, line := range doc.Lines {
			if !strings.Contains(line, "Users") && !strings.Contains(line, "/home/") {
				continue
			}
			if m := homePath().FindStringSubmatch(line); m != nil && !isNobody(m[2]) &&
				!strings.Contains(line, "e.g.") {
				p.add(file, m[1], report.Finding{
					Severity: report.Warning, Place: placeOf(file, i+1, m[1]),
					Message: "`" + m[1] + "` exists on one person's machine.",
					Remedy:  "Give the path from the project's root, or from ~.",
				})
				break
			}
		}
	}
}
