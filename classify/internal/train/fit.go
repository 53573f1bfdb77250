package main

import (
	"math"

	"github.com/lore/lore/classify/internal/model"
)

const (
	rounds   = 50
	stepSize = 0.13
	wordPull = 3
)

// emphasis makes up for how rare some types are. It is in the order of [model.Type].
var emphasis = model.Scores{1, 1.3, 3.5, 2.2}

// lean is added to the bias after training. The examples are fitted better than new text is, and what new text loses
// falls mostly on the rare types.
var lean = model.Scores{0, 0.2, 1.1, 0.6}

// fit is logistic regression by Adam over all examples at once, so the result depends on no seed. Each weight is drawn
// towards its prior, which is all that a cue has when no example shows it.
func fit(examples []example) *model.Weights {
	prior, w := model.Prior(), model.Prior()
	var biasMoments [model.Types]moment
	moments := make([][model.Types]moment, len(w.Features))
	features := learnable(examples, len(w.Features))
	for round := range rounds {
		slopes := slopesAt(w, examples)
		for t := range model.Type(model.Types) {
			w.Bias[t] -= biasMoments[t].step(slopes.Bias[t], round)
			for _, f := range features {
				slope := slopes.Features[f][t] + pull(f, t)*(w.Features[f][t]-prior.Features[f][t])
				w.Features[f][t] -= moments[f][t].step(slope, round)
			}
		}
	}
	for t := range lean {
		w.Bias[t] += lean[t]
	}
	return w
}

// pull says how firmly a weight is held to its prior. A whole section shares its context, so the examples say less
// about that than their number suggests.
func pull(f model.Feature, t model.Type) float32 {
	if f.IsWord() {
		return wordPull
	}
	strength := [model.Places]float32{
		model.InText: 7, model.InLead: 20, model.InHeading: 20, model.InOuterHeading: 20, model.InNeighbour: 50,
	}[f.Place()]
	if meant := f.Cue().Type; meant != "" && meant != t.String() {
		strength *= 2
	}
	return strength
}

// slopesAt returns the gradient of the examples' loss by each weight.
func slopesAt(w *model.Weights, examples []example) *model.Weights {
	slopes := &model.Weights{Features: make([]model.Scores, len(w.Features))}
	for _, e := range examples {
		miss := e.slope(w.Score(e.signals))
		for t := range miss {
			slopes.Bias[t] += miss[t]
		}
		for _, signal := range e.signals {
			for t := range miss {
				slopes.Features[signal.Feature][t] += miss[t] * signal.Strength
			}
		}
	}
	return slopes
}

// slope returns the gradient, by score, of the negative log of the chance that any right type is chosen.
func (e example) slope(scores model.Scores) (slope model.Scores) {
	var odds model.Scores
	var all, right float32
	top := scores[scores.Best()]
	for t := range odds {
		odds[t] = float32(math.Exp(float64(scores[t]-top))) + 1e-9
		all += odds[t]
	}
	for _, t := range e.types {
		right += odds[t]
	}
	weight := e.weight * emphasis[e.types[0]]
	for t := range slope {
		slope[t] = weight * odds[t] / all
	}
	for _, t := range e.types {
		slope[t] -= weight * odds[t] / right
	}
	return slope
}

// A moment is Adam's running mean of a weight's slope, and of its square.
type moment struct{ mean, square float64 }

func (m *moment) step(slope float32, round int) float32 {
	m.mean += 0.1 * (float64(slope) - m.mean)
	m.square += 0.01 * (float64(slope*slope) - m.square)
	cooling := 1 - float64(round)/rounds
	return float32(stepSize * cooling * m.mean / (math.Sqrt(m.square) + 1e-6))
}
