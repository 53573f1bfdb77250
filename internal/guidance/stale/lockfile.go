package stale

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/internal/guidance/shell"
)

// checkLockfile reports a package manager where the nearest lockfile is another's.
func (c *checker) checkLockfile(program, dir string) {
	chosen, _ := shell.ManagerNamed(program)
	if len(chosen.Lockfiles) == 0 {
		return
	}
	lockfile, owner := "", ""
	for _, base := range slices.Concat([]string{dir}, c.bases, c.folders) {
		for _, manager := range shell.Managers() {
			for _, name := range manager.Lockfiles {
				switch here := path.Join(base, name); {
				case base == "" || manager.Ecosystem != chosen.Ecosystem || !c.files[here]:
				case manager.Name == program:
					return
				case lockfile == "":
					lockfile, owner = here, manager.Name
				}
			}
		}
	}
	if owner != "" && !hasWords(strings.ToLower(c.sentence()), owner+" install") {
		problem := fmt.Sprintf("This says %s, but %s belongs to %s.", program, lockfile, owner)
		c.report(Reference{Name: program, Instead: owner, Problem: problem})
	}
}

// checkChosenManager does the same for a sentence such as "Use yarn." or "Package manager: yarn".
func (c *checker) checkChosenManager() {
	if opening := strings.ToLower(c.sentence()[:min(len(c.sentence()), 24)]); !strings.Contains(opening, "use") &&
		!strings.Contains(opening, "manager") {
		return
	}
	words := strings.FieldsFunc(
		strings.ToLower(c.sentence()),
		func(r rune) bool { return strings.ContainsRune(" `:.,|()", r) },
	)
	for i, word := range words {
		chosen := i == 1 && words[0] == "use" ||
			i == 2 && (words[1] == "use" && (words[0] == "always" || words[0] == "we") || words[1] == "manager")
		general := len(words) == i+1 || says(c.sentence(), []string{"package manager", "dependencies", "packages"})
		if chosen && general && !c.leadSays(cues().Before) &&
			!says(strings.Join(c.section.Headings, " "), []string{"never", "don't", "not", "avoid"}) {
			c.checkLockfile(word, "")
		}
	}
}

// checkPinnedManager reports a script that is run with another package manager than the one that package.json pins.
func (c *checker) checkPinnedManager(program string, args []string, dir string) {
	if len(args) < 2 || args[0] != "run" || dir == "?" || c.doubtful(program) || c.leadSays(cues().Before) {
		return
	}
	for _, base := range slices.Concat([]string{dir}, c.bases) {
		m := c.manifest(packageJSON, base)
		if m == nil || base == "" {
			continue
		}
		if m.manager != "" && m.manager != program && program != "bun" && m.tasks[args[1]] &&
			!strings.Contains(c.sentence(), m.manager+" ") &&
			!slices.ContainsFunc(c.Doc.Lines,
				func(line string) bool { return says(line, []string{"use " + program}) }) {
			problem := fmt.Sprintf("This says %s, but %s pins %s.", program, m.path, m.manager)
			c.report(Reference{Name: program, Instead: m.manager, Problem: problem})
		}
		return
	}
}
