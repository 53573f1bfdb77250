// Package model decides the types of a section's blocks. A linear model scores each block from its words and the cues
// in and around it, and the best sequence of types is then chosen, with a cost for each change.
package model

import (
	"slices"

	"github.com/lore/lore/classify/internal/cue"
)

// A Type is the index of a type of memory.
type Type int

const (
	// Pattern is the type of a block that has no cue for another.
	Pattern Type = 0
	// Types is the number of types.
	Types = 4
)

func typeNames() []string { return []string{"pattern", "config", "discovery", "manual"} }

func (t Type) String() string { return typeNames()[t] }

// ParseType returns the type of that name, if there is one.
func ParseType(name string) (Type, bool) {
	i := slices.Index(typeNames(), name)
	return Type(i), i >= 0
}

// Scores has a number for each type.
type Scores [Types]float32

// Best returns the type with the highest score, and the earliest among equals.
func (s Scores) Best() Type { return Type(slices.Index(s[:], slices.Max(s[:]))) }

// Weights say how much each feature speaks for each type.
type Weights struct {
	Bias     Scores
	Features []Scores
}

// Score sums the weights of some signals.
func (w *Weights) Score(signals []Signal) Scores {
	// Four variables are faster than an array. Each float32() stops the compiler from fusing a multiplication with
	// its addition, which would round differently on different processors.
	pattern, config, discovery, manual := w.Bias[0], w.Bias[1], w.Bias[2], w.Bias[3]
	for _, signal := range signals {
		weights := &w.Features[signal.Feature]
		pattern += float32(weights[0] * signal.Strength)
		config += float32(weights[1] * signal.Strength)
		discovery += float32(weights[2] * signal.Strength)
		manual += float32(weights[3] * signal.Strength)
	}
	return Scores{pattern, config, discovery, manual}
}

// shares say how much of a cue's stated weight counts in each place.
var shares = [Places]float32{InText: 1, InLead: 0.6, InHeading: 1.4, InOuterHeading: 0.55, InNeighbour: 0.1}

// headingDiscount discounts a heading, which names a topic more surely than a type. Above all, gotchas and rules for
// the agent often stand under an ordinary one.
var headingDiscount = Scores{0.35, 0.7, 0.7, 0.7}

// Prior returns the weights that the cue files state. Training starts from them, and is drawn back to them.
func Prior() *Weights {
	cues := cue.Types().Cues
	w := &Weights{Bias: Scores{1}, Features: make([]Scores, cue.Words+len(cues)*Places)}
	for id, c := range cues {
		if t, ok := ParseType(c.Type); ok {
			for place, share := range shares {
				if Place(place) == InHeading || Place(place) == InOuterHeading {
					share *= headingDiscount[t]
				}
				w.Features[FeatureOf(cue.ID(id), Place(place))][t] = c.Weight * share
			}
		}
	}
	return w
}
