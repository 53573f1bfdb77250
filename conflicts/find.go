package conflicts

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clash"
	"github.com/lore/lore/conflicts/internal/words"
	"github.com/lore/lore/internal/guidance/applies"
)

// Find compares the statements of sources that load together. A statement is reported with at most three of those
// that load before it, and with at most twenty later ones of any one file.
func Find(sources []Source, opts Options) Result {
	sources = inLoadOrder(sources)
	lexicon := words.New(opts.Families)
	result := Result{Conflicts: []Conflict{}, Overrides: []Conflict{}}
	repeats := map[string]int{}
	for _, pair := range clash.Find(lexicon, read(claim.NewReader(lexicon), sources), nil) {
		a, b := sources[pair.A.Source], sources[pair.B.Source]
		conflict := describe(pair, a, b)
		if opts.Severity[conflict.Kind] == Off || pair.Level == clash.Override && !loadTogether(a, b) {
			continue
		}
		conflict.ID = identify(conflict, repeats)
		if pair.Level == clash.Override {
			result.Overrides = append(result.Overrides, conflict)
			continue
		}
		if !a.User && !b.User && loadTogether(a, b) {
			conflict.Severity = cmp.Or(opts.Severity[conflict.Kind], severities[pair.Level])
		}
		result.Conflicts = append(result.Conflicts, conflict)
	}
	return result
}

var severities = [...]Severity{clash.Likely: Warning, clash.Certain: Error}

// inLoadOrder returns the sources that apply somewhere, sorted.
func inLoadOrder(sources []Source) []Source {
	sources = slices.DeleteFunc(slices.Clone(sources), func(s Source) bool {
		return s.Document == nil || len(s.AppliesTo) == 0
	})
	slices.SortStableFunc(sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(depth(a), depth(b)), cmp.Compare(a.Path, b.Path))
	})
	return sources
}

func read(reader *claim.Reader, sources []Source) []clash.Source {
	list := make([]clash.Source, len(sources))
	for i, s := range sources {
		list[i] = clash.Source{Claims: reader.Read(s.Document, i), AppliesTo: s.AppliesTo}
	}
	return list
}

func depth(s Source) int { return applies.Depth(s.AppliesTo[0]) }

// loadTogether reports whether some agent loads both files.
func loadTogether(a, b Source) bool {
	return len(a.Agents) == 0 || len(b.Agents) == 0 ||
		slices.ContainsFunc(a.Agents, func(agent string) bool { return slices.Contains(b.Agents, agent) })
}

func describe(c clash.Pair, a, b Source) Conflict {
	conflict := Conflict{
		Kind: Kind(c.Kind), Severity: Warning, Reason: c.Reason, AppliesTo: applies.Common(a.AppliesTo, b.AppliesTo),
		A: Side{Path: a.Path, Line: c.A.Start, Text: c.A.Text},
		B: Side{Path: b.Path, Line: c.B.Start, Text: c.B.Text},
	}
	if !loadTogether(a, b) {
		conflict.BetweenAgents = true
		conflict.Reason += fmt.Sprintf(" No agent loads both: the first is for %s, and the second for %s.",
			strings.Join(a.Agents, ", "), strings.Join(b.Agents, ", "))
	}
	return conflict
}

// identify derives an id from the two statements alone, so that it outlives changes to their order and to the way in
// which they were found to clash. repeats tells identical pairs apart.
func identify(c Conflict, repeats map[string]int) string {
	name := func(s Side) string { return s.Path + "\x00" + strings.Join(strings.Fields(s.Text), " ") }
	a, b := name(c.A), name(c.B)
	pair := min(a, b) + "\x00" + max(a, b)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", pair, repeats[pair]))
	repeats[pair]++
	return hex.EncodeToString(sum[:8])
}
