package review

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/guidance/applies"
)

// maxRepeats is how many times the size of the guidance all tasks of the kind pairs may send together.
const maxRepeats = 3

// pairTasks plans the tasks in which files meet those that they load with. Each holds the chains of some folders. The
// more tasks there are, the less an edit resends, but the more often the root's files are sent; so there are as many as
// maxRepeats allows. They are divided by the number of folders, which an edit does not change.
func pairTasks(guides []*guide, taskTokens int) (tasks []*Task) {
	chains, size := leafChains(guides), 0
	for _, g := range guides {
		size += g.whole().bytes()
	}
	var packs [][]passage
	for perPack := 1; len(chains) > 0; perPack *= 2 {
		packs = packs[:0]
		sent := 0
		for some := range slices.Chunk(chains, perPack) {
			pack := passagesOf(some)
			packs, sent = append(packs, pack), sent+sizeOf(pack)+len(pairsPrompt)
		}
		if sent <= (maxRepeats*size*9)/10 || len(packs) == 1 { // A tenth is kept for the files' headers.
			break
		}
	}
	for _, pack := range packs {
		for _, part := range splitByTopic(pack, taskTokens) {
			tasks = append(tasks, newTask(Pairs, part, ""))
		}
	}
	return tasks
}

// leafChains returns, for each folder that has guidance and none below it, its files and those of the folders above.
func leafChains(guides []*guide) (chains [][]*guide) {
	byFolder, hasBelow := map[string][]*guide{}, map[string]bool{}
	for _, g := range guides {
		folder := g.folder()
		if g.Kind == discover.Skill { // It meets the guides above it, and need not meet other skills.
			folder = path.Join(folder, g.Name)
		}
		byFolder[folder] = append(byFolder[folder], g)
		for folder != "." {
			folder = path.Dir(folder)
			hasBelow[folder] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if hasBelow[folder] {
			continue
		}
		chain := byFolder[folder]
		for folder != "." {
			folder = path.Dir(folder)
			chain = slices.Concat(byFolder[folder], chain)
		}
		chains = append(chains, chain)
	}
	return chains
}

// folder returns the deepest folder that holds all that a guide and its copies apply to.
func (g *guide) folder() string {
	scope := slices.Clone(g.AppliesTo)
	for _, other := range g.copies {
		scope = append(scope, other.AppliesTo...)
	}
	return applies.Home(scope)
}

// passagesOf returns each file of some chains once.
func passagesOf(chains [][]*guide) (passages []passage) {
	seen := map[*guide]bool{}
	for _, g := range slices.Concat(chains...) {
		if !seen[g] {
			seen[g], passages = true, append(passages, g.whole())
		}
	}
	return passages
}

func sizeOf(passages []passage) (bytes int) {
	for _, p := range passages {
		bytes += p.bytes()
	}
	return bytes
}

// withoutCopies returns one guide for each text.
func withoutCopies(guides []*guide) (distinct []*guide) {
	byText := map[string]*guide{}
	for _, g := range guides {
		text := strings.Join(g.lines, "\n")
		if first := byText[text]; first != nil {
			first.copies = append(first.copies, g.File)
			continue
		}
		byText[text], distinct = g, append(distinct, g)
	}
	return distinct
}
