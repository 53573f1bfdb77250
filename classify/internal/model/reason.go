package model

import (
	"cmp"
	"slices"
	"strings"
)

const maxReasons = 3

// Reason names the cues that speak most for a run's type. The run is of the section last given to [Judge.Runs].
func (j *Judge) Reason(run Run) string {
	if run.Marked {
		return "marked as " + run.Type.String()
	}
	features := j.supporters(run)
	var reasons []string
	var named []Feature
	for _, f := range features {
		repeated := slices.ContainsFunc(named, func(other Feature) bool { return other/Places == f/Places })
		if len(named) < maxReasons && !repeated && j.support[f] >= j.support[features[0]]/4 {
			named = append(named, f)
			reasons = append(reasons, [Places]string{InLead: "lead-in: ", InHeading: "heading: ", InOuterHeading: "heading: ", InNeighbour: "nearby: "}[f.Place()]+f.Cue().Name)
		}
	}
	for _, f := range features {
		j.support[f] = 0
	}
	if len(reasons) == 0 {
		return "no cue for another type"
	}
	return strings.Join(reasons, "; ")
}

// supporters returns the features that raise a run's type above the others, strongest first, and leaves their sums
// in j.support. Only a cue that is meant for the type counts, since no other would explain it to a reader.
func (j *Judge) supporters(run Run) (features []Feature) {
	name := run.Type.String()
	for i := run.From; i < run.To; i++ {
		for _, clue := range j.evidence.Clues(i) {
			w := &j.weights.Features[clue.Feature]
			gain := w[run.Type] - (w[0]+w[1]+w[2]+w[3])/Types
			if gain <= 0 || clue.Feature.Cue().Type != name {
				continue
			}
			if j.support[clue.Feature] == 0 {
				features = append(features, clue.Feature)
			}
			j.support[clue.Feature] += float32(gain * clue.Strength)
		}
	}
	slices.SortStableFunc(features, func(x, y Feature) int { return cmp.Compare(j.support[y], j.support[x]) })
	return features
}
