package main

import (
	"io"
	"math"
	"slices"
	"testing"

	"github.com/lore/lore/classify/internal/model"
	"github.com/lore/lore/internal/testkit/shared"
)

func TestFitImprovesOnThePrior(t *testing.T) {
	examples, err := written()
	if err != nil {
		t.Fatal(err)
	}
	wrong := func(w *model.Weights) (n int) {
		for _, e := range examples {
			if !slices.Contains(e.types, w.Score(e.signals).Best()) {
				n++
			}
		}
		return n
	}
	if before, after := wrong(model.Prior()), wrong(fit(examples)); after >= before {
		t.Errorf("%d examples were wrong before training, and %d after", before, after)
	}
}

func TestEmbeddedWeightsOnTheCorpus(t *testing.T) {
	training, heldOut, err := loadExamples(shared.Path(t, "corpus"))
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(heldOut, func(e example) bool { return !e.scored }) {
		t.Error("ranges.txt labels a held-out repository")
	}

	// The margin lets a few phrases be added without training again.
	const margin = 0.25
	for f, fitted := range fit(training).Features {
		for i, weight := range fitted {
			if embedded := model.Trained().Features[f][i]; math.Abs(float64(weight-embedded)) > margin {
				t.Fatalf("feature %d has weight %.2f, and training gives %.2f; train again", f, embedded, weight)
			}
		}
	}

	var score tally
	score.add(model.Trained(), training, io.Discard)
	for i, least := range [model.Types]int{90, 85, 75, 80} {
		if 100*score.right[i] < least*score.total[i] {
			t.Errorf("%s is below %d%%: %v", model.Type(i), least, score)
		}
	}
}
