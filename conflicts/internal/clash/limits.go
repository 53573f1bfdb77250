package clash

import (
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
)

const (
	// maxGroup is how many claims of one folder and topic are kept for later ones to meet.
	maxGroup = 64
	// maxCopies is how many of them may say the same.
	maxCopies = 3
	// maxValues is how many values a sentence, count or variable may have before it is taken for a form that is filled
	// in anew for each subject.
	maxValues = 2

	// maxCarveOutBlocks is the size of the largest section in which naming a folder exempts it from the section's
	// rules.
	maxCarveOutBlocks = 6

	maxEarlier     = 3  // How many earlier statements one statement is reported with.
	maxLaterInFile = 20 // How many later statements of one file it is reported with.
)

func hasRoom(group []*claim.Claim, c *claim.Claim) bool {
	copies := 0
	for _, other := range group {
		if other.Value == c.Value && other.Firm == c.Firm && slices.Equal(other.Rest, c.Rest) {
			copies++
		}
	}
	return len(group) < maxGroup && copies < maxCopies
}

// withinLimits drops the pairs of a statement that has enough of them.
func withinLimits(pairs []Pair) []Pair {
	type inFile struct {
		statement *claim.Statement
		source    int
	}
	earlier, later := map[*claim.Statement]int{}, map[inFile]int{}
	return slices.DeleteFunc(pairs, func(p Pair) bool {
		key := inFile{p.A.Statement, p.B.Source}
		if earlier[p.B.Statement] == maxEarlier || later[key] == maxLaterInFile {
			return true
		}
		earlier[p.B.Statement]++
		later[key]++
		return false
	})
}
