package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/cue"
)

const (
	maxReasons     = 3
	minReasonShare = 0.25 // A cue is named only if it has this share of the strongest one's support.
)

var placeSuffixes = [Places]string{
	InLead: " (lead-in)", InHeading: " (heading)", InOuterHeading: " (outer heading)", InNeighbour: " (nearby)",
}

// Reason names the cues that speak most for a run's type. The run is of the section last given to [Classifier.Runs].
func (c *Classifier) Reason(run Run) string {
	if run.Marked {
		return "marked as " + run.Type.String()
	}
	features := c.supportingFeatures(run)
	var reasons []string
	var named []cue.ID
	for _, f := range features {
		strong := *c.supportOf(f) >= *c.supportOf(features[0])*minReasonShare
		if strong && len(named) < maxReasons && !slices.Contains(named, f.ID()) {
			named = append(named, f.ID())
			reasons = append(reasons, f.Cue().Name+placeSuffixes[f.Place()])
		}
	}
	for _, f := range features {
		*c.supportOf(f) = 0
	}
	switch {
	case len(reasons) > 0:
		return strings.Join(reasons, "; ")
	case run.Type == Pattern:
		return "no strong cue for another type"
	}
	return "the type of the text around it"
}

// supportingFeatures returns the features that raise a run's type above the others, strongest first, and leaves their
// sums in c.support. Only a cue that is meant for the type counts, since no other would explain it to a reader.
func (c *Classifier) supportingFeatures(run Run) (features []Feature) {
	for i := run.From; i < run.To; i++ {
		for _, signal := range c.evidence.cues(i) {
			w := &c.weights.Features[signal.Feature]
			gain := w[run.Type] - (w[0]+w[1]+w[2]+w[3])/Types
			if gain <= 0 || c.hints[signal.Feature.ID()] != run.Type {
				continue
			}
			if *c.supportOf(signal.Feature) == 0 {
				features = append(features, signal.Feature)
			}
			*c.supportOf(signal.Feature) += float32(gain * signal.Strength)
		}
	}
	slices.SortStableFunc(features, func(x, y Feature) int { return cmp.Compare(*c.supportOf(y), *c.supportOf(x)) })
	return features
}

func (c *Classifier) supportOf(f Feature) *float32 { return &c.support[f-cue.Words] }
