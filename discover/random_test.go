package discover_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/discover"
)

// randomTree scatters files of the given names over a repository and the folders above it. Each holds its own path
// between marks, so that it can be recognised in a request. A few are empty, or links to another.
func randomTree(seed uint64, names ...string) (scenario, *rand.Rand) {
	random := rand.New(rand.NewPCG(seed, 1))
	above := []string{"home", "srv"}[seed%2]
	repo := above + "/app"
	dirs := []string{repo, repo + "/a", repo + "/a/b", repo + "/a/b/é c", repo + "/a2", repo + "/a2/d"}
	s := scenario{
		Name: fmt.Sprint("seed", seed), Git: []string{repo}, Home: "home", Location: dirs[random.IntN(3)],
		Files: map[string]string{}, Symlinks: map[string]string{},
	}
	s.Target = dirs[3+random.IntN(3)] + "/x.ts"
	s.Files[s.Target] = "x\n"
	var written []string
	for _, dir := range append([]string{".", above}, dirs...) {
		for _, name := range names {
			switch file, roll := path.Join(dir, name), random.IntN(20); {
			case roll == 0:
				s.Files[file] = ""
			case roll == 1 && len(written) > 0:
				s.Symlinks[file] = "$ROOT/" + written[len(written)-1]
			case roll < 12:
				s.write(file, "")
				written = append(written, file)
			}
		}
	}
	return s, random
}

func (s scenario) write(file, more string) {
	delete(s.Symlinks, file)
	s.Files[file] = "[[[" + file + "]]]\n" + more
}

func TestAScanHoldsEveryChainWhereverItStarts(t *testing.T) {
	for seed := range uint64(6) {
		s, _ := randomTree(seed, "AGENTS.md", "AGENTS.override.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md",
			".cursor/rules/r.mdc")
		root := s.build(t)
		for _, agent := range discover.Agents() {
			here := describe(scan(t, s.open(t, root, agent)).Files)
			top := s
			top.Location = s.Git[0]
			guidance := scan(t, top.open(t, root, agent))
			if all := describe(guidance.Files); here != all {
				t.Errorf("seed %d, %s: from %s a scan finds\n%s\nand from the root\n%s", seed, agent, s.Location, here,
					all)
			}
			var scanned []string
			for _, file := range guidance.Files {
				scanned = append(scanned, file.Path)
			}
			for _, name := range slices.Concat(s.chain(t, root, agent), top.chain(t, root, agent)) {
				resolved, _ := filepath.EvalSymlinks(filepath.Join(root, name))
				if strings.HasPrefix(name, s.Git[0]) && !slices.Contains(scanned, resolved) {
					t.Errorf("seed %d, %s: the scan lacks %s", seed, agent, name)
				}
			}
		}
	}
}
