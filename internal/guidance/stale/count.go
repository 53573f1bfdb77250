package stale

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lore/lore/document"
)

// minCount is the least count that is checked. A smaller one equals that of a folder's files by chance.
const minCount = 5

// countOf matches a number and what it counts, as in "12 test files".
var countOf = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s(])(\d{1,4}) (?:[\w-]+ ){0,2}?[a-zA-Z]+s\b`)
})

// Counts returns the numbers in a guide that stand beside a folder, and were the number of its files when the line was
// last changed, but are not now.
func (t *Tree) Counts(g Guide) []Reference {
	c := t.checker(g)
	return c.eachStatement(func([]document.Span) {
		line := strings.TrimSpace(c.Doc.Lines[c.text.Start-1])
		if !strings.Contains(line, "/") || len(line) > maxSentence {
			return
		}
		counts, folder := countOf().FindAllStringSubmatch(line, 2), c.onlyFolder(line)
		if len(counts) != 1 || folder == "" {
			return
		}
		said, _ := strconv.Atoi(counts[0][1]) // It is four digits at most.
		now := measures(folder, slices.Collect(c.FilesBelow(folder)))
		if said < minCount || slices.Contains(now[:], said) {
			return
		}
		if commit := c.history.Written(c.Name, []string{line})[line]; commit != "" {
			then := measures(folder, c.history.FilesAt(commit, folder))
			if at := slices.Index(then[:], said); at >= 0 {
				problem := fmt.Sprintf("%s had %d when this line was last changed, and has %d now.", quote(folder+"/"),
					said, now[at])
				c.report(Reference{Name: strings.TrimLeft(counts[0][0], " \t("), Problem: problem})
			}
		}
	})
}

// onlyFolder returns the folder that a line names with a slash at its end, or "" if there is none or more than one.
func (c *checker) onlyFolder(line string) (folder string) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" `*|()[],:", r) }) {
		name, ok := asPath(word)
		if !ok || !strings.HasSuffix(word, "/") {
			continue
		}
		if folder != "" {
			return ""
		}
		if folder = c.resolve(name); folder == "" && len(c.byName[name]) == 1 {
			folder = c.byName[name][0]
		}
	}
	return folder
}

// measures returns what a count of a folder may mean: its own files, its folders, all files below it, and those of
// them that have its commonest ending.
func measures(folder string, files []string) [4]int {
	own, commonest, folders, endings := 0, 0, map[string]bool{}, map[string]int{}
	for _, file := range files {
		if first, _, deeper := strings.Cut(strings.TrimPrefix(file, folder+"/"), "/"); deeper {
			folders[first] = true
		} else {
			own++
		}
		endings[ending(file)]++
		commonest = max(commonest, endings[ending(file)])
	}
	return [4]int{own, len(folders), len(files), commonest}
}
