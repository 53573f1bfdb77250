package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/internal/guidance/evidence"
)

const maxManifestLines = 80

var manifests = []string{
	"package.json", "go.mod", "pyproject.toml", "Cargo.toml", "composer.json", "Gemfile", "global.json",
}

// factTasks plans the tasks that set each guide against the code.
func factTasks(guides []*guide, tree *evidence.Tree, taskTokens int) (tasks []*Task) {
	byFolder := map[string]string{}
	for _, g := range guides {
		folder := g.folder()
		if _, known := byFolder[folder]; !known {
			byFolder[folder] = cheapEvidence(tree, folder)
		}
		// Half of the room is kept for what the reader looks at.
		for _, run := range splitInOrder(g.whole(), taskTokens/2) {
			tasks = append(tasks, newTask(Facts, []passage{run}, byFolder[folder]))
		}
	}
	return tasks
}

// cheapEvidence returns a folder's listing and the start of its manifests.
func cheapEvidence(tree *evidence.Tree, folder string) string {
	var text strings.Builder
	names := tree.List(folder)
	fmt.Fprintf(&text, "\n=== Evidence: the folder %s\n%s\n", folder, listing(names))
	for _, name := range manifests {
		if !slices.Contains(names, name) {
			continue
		}
		if lines, err := tree.Lines(path.Join(folder, name)); err == nil {
			fmt.Fprintf(&text, "\n=== Evidence: %s, of %d lines\n", path.Join(folder, name), len(lines))
			writeLines(&text, shortened(lines), 1, min(len(lines), maxManifestLines))
		}
	}
	return text.String()
}
