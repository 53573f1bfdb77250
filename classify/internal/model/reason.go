package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/cue"
)

const maxReasons = 3

var whereabouts = [Places]string{
	InLead: " (lead-in)", InHeading: " (heading)", InOuterHeading: " (outer heading)", InNeighbour: " (nearby)",
}

// Reason names the cues that speak most for a run's type. The run is of the section last given to [Judge.Runs].
func (j *Judge) Reason(run Run) string {
	if run.Marked {
		return "marked as " + run.Type.String()
	}
	features := j.supporters(run)
	var reasons []string
	var named []cue.ID
	for _, f := range features {
		if len(named) < maxReasons && !slices.Contains(named, f.ID()) && *j.supportOf(f) >= *j.supportOf(features[0])/4 {
			named, reasons = append(named, f.ID()), append(reasons, f.Cue().Name+whereabouts[f.Place()])
		}
	}
	for _, f := range features {
		*j.supportOf(f) = 0
	}
	switch {
	case len(reasons) > 0:
		return strings.Join(reasons, "; ")
	case run.Type == Pattern:
		return "no strong cue for another type"
	}
	return "the type of the text around it"
}

// supporters returns the features that raise a run's type above the others, strongest first, and leaves their sums
// in j.support. Only a cue that is meant for the type counts, since no other would explain it to a reader.
func (j *Judge) supporters(run Run) (features []Feature) {
	for i := run.From; i < run.To; i++ {
		for _, clue := range j.evidence.cues(i) {
			w := &j.weights.Features[clue.Feature]
			gain := w[run.Type] - (w[0]+w[1]+w[2]+w[3])/Types
			if gain <= 0 || j.hints[clue.Feature.ID()] != run.Type {
				continue
			}
			if *j.supportOf(clue.Feature) == 0 {
				features = append(features, clue.Feature)
			}
			*j.supportOf(clue.Feature) += float32(gain * clue.Strength)
		}
	}
	slices.SortStableFunc(features, func(x, y Feature) int { return cmp.Compare(*j.supportOf(y), *j.supportOf(x)) })
	return features
}

func (j *Judge) supportOf(f Feature) *float32 { return &j.support[f-cue.Words] }
