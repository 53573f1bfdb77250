package stale

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// checkManager reports an install with one package manager where the nearest lockfile is another's.
func (c *checker) checkManager(program string, args []string, dir string) {
	installs := len(args) > 0 && slices.Contains([]string{"install", "i", "ci", "sync"}, args[0]) &&
		!slices.ContainsFunc(args[1:], func(arg string) bool { return !strings.HasPrefix(arg, "--") || arg == "--global" })
	if installs && !c.doubtful(program) && !c.leadSays(cues().Before) {
		c.checkLockfile(program, dir)
	}
}

func (c *checker) checkLockfile(program, dir string) {
	for _, group := range cues().Lockfiles {
		if !slices.Contains(slices.Collect(maps.Values(group)), program) {
			continue
		}
		lockfile := ""
		for _, base := range slices.Concat([]string{dir}, c.bases, c.folders) {
			for _, name := range slices.Sorted(maps.Keys(group)) {
				switch here := path.Join(base, name); {
				case base == "" || !c.files[here]:
				case group[name] == program:
					return
				case lockfile == "":
					lockfile = here
				}
			}
		}
		if other := group[path.Base(lockfile)]; other != "" && !hasWords(strings.ToLower(c.sentence()), other+" install") {
			c.report(Reference{Name: program, Instead: other, Problem: fmt.Sprintf("This says %s, but %s belongs to %s.", program, lockfile, other)})
		}
	}
}

// checkChosenManager does the same for a sentence such as "Use yarn." or "Package manager: yarn".
func (c *checker) checkChosenManager() {
	words := strings.FieldsFunc(strings.ToLower(c.sentence()), func(r rune) bool { return strings.ContainsRune(" `:.,|()", r) })
	for i, word := range words {
		chosen := i == 1 && words[0] == "use" || i == 2 && (words[1] == "use" && (words[0] == "always" || words[0] == "we") || words[1] == "manager")
		general := len(words) == i+1 || says(c.sentence(), []string{"package manager", "dependencies", "packages"})
		if chosen && general && !c.leadSays(cues().Before) && !says(strings.Join(c.section.Headings, " "), []string{"never", "don't", "not", "avoid"}) {
			c.checkLockfile(word, "")
		}
	}
}
