package conflicts

import (
	"fmt"
	"slices"

	"github.com/lore/lore/conflicts/internal/claim"
	"github.com/lore/lore/conflicts/internal/clash"
	"github.com/lore/lore/conflicts/internal/words"
)

// An Explanation tells how [Find] treats one statement. Its sentences are for people, and their wording may change.
type Explanation struct {
	Side
	Readings []string     `json:"readings"` // What lore takes the statement to say, or why it is not read.
	Compared []Comparison `json:"compared"` // The statements that load with it and speak of the same thing.
}

// A Comparison is the outcome for one other statement.
type Comparison struct {
	Side
	Kept bool   `json:"kept"` // The two disagree.
	Why  string `json:"why"`
}

// Explain tells how [Find] treats each statement that lies on a line of the source with a path.
func Explain(sources []Source, opts Options, path string, line int) []Explanation {
	sources = inLoadOrder(sources)
	side := func(s *claim.Statement) Side { return Side{Path: sources[s.Source].Path, Line: s.Start, Text: s.Text} }
	lexicon := words.New(opts.Families)
	reader := claim.NewReader(lexicon)
	var chosen []*claim.Statement
	reader.OnStatement = func(s *claim.Statement) {
		if sources[s.Source].Path == path && s.Start <= line && line <= s.End {
			chosen = append(chosen, s)
		}
	}
	claims := read(reader, sources)

	list := make([]Explanation, len(chosen))
	for i, s := range chosen {
		list[i] = Explanation{Side: side(s), Readings: readings(s, claims[s.Source].Claims), Compared: []Comparison{}}
	}
	clash.Find(lexicon, claims, func(pair clash.Pair) {
		for _, both := range [][2]*claim.Claim{{pair.A, pair.B}, {pair.B, pair.A}} {
			if i := slices.Index(chosen, both[0].Statement); i >= 0 {
				list[i].Compared = append(list[i].Compared,
					Comparison{side(both[1].Statement), pair.Level != clash.None, why(pair)})
			}
		}
	})
	return list
}

func readings(s *claim.Statement, claims []*claim.Claim) (sentences []string) {
	for _, c := range claims {
		if c.Statement == s {
			sentences = append(sentences, "It "+c.String()+".")
		}
	}
	switch {
	case s.PassedOver != "":
		return append(sentences, "It is not read, since "+s.PassedOver+".")
	case len(sentences) == 0:
		return []string{"It holds no plain order, choice, command or value."}
	}
	return slices.Compact(sentences)
}

func why(pair clash.Pair) string {
	switch pair.Level {
	case clash.None:
		return "Passed over: " + pair.Reason + "."
	case clash.Override:
		return "An override, since the text says that it is meant. " + pair.Reason
	case clash.Likely:
		return fmt.Sprintf("Likely, since %s. %s", pair.Doubt, pair.Reason)
	}
	return "Certain. " + pair.Reason
}
