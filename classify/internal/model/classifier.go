package model

import (
	"math"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/cue"
	"github.com/lore/lore/document"
)

// What a change of type costs, in the units of a score.
const (
	changeCost       float32 = 0.75
	nestedChangeCost float32 = 1.1 // Among the blocks that one lead introduces.
)

// minCueWeight is the sum of cue weights that a block needs to get a type other than pattern.
const minCueWeight = 0.65

// neutral stands for no type.
const neutral Type = Types

// A Run is the blocks From to To of a section, To excluded, which have one type.
type Run struct {
	From, To int
	Type     Type
	Marked   bool // The author chose the type.
}

// A Classifier gives types to the blocks of one section at a time. Each goroutine needs its own.
type Classifier struct {
	weights  *Weights
	evidence *Evidence
	hints    []Type    // By cue: the type that it is meant for, or neutral.
	support  []float32 // By feature, less the words; see Reason.
}

// NewClassifier returns a Classifier that uses the given weights.
func NewClassifier(weights *Weights) *Classifier {
	c := &Classifier{weights: weights, evidence: NewEvidence()}
	c.support = make([]float32, len(weights.Features)-cue.Words)
	for _, known := range cue.Types().Cues {
		t, ok := ParseType(known.Type)
		if !ok {
			t = neutral
		}
		c.hints = append(c.hints, t)
	}
	return c
}

// A step is a block, with the lead-ins directly above it that cannot stand without it.
type step struct {
	Run
	previous [Types]Type // The type of the step before, on the best path to each type here.
}

// Runs divides a section by type. It finds the sequence with the highest score less the cost of its changes, by
// Viterbi's algorithm.
func (c *Classifier) Runs(section document.Section) []Run {
	c.evidence.Read(section)
	steps := stepsOf(section.Blocks)
	inseparable := joinedToPrevious(section.Blocks)
	var totals Scores
	for i := range steps {
		s := &steps[i]
		cost := changeCost
		switch {
		case s.Marked || i > 0 && steps[i-1].Marked:
			cost = 0 // A mark says nothing of the blocks beside it.
		case inseparable[s.From]:
			cost = math.MaxFloat32
		case section.Blocks[s.From].Lead != nil:
			cost = nestedChangeCost
		}
		best, scores := totals.Best(), c.score(s.Run)
		top := totals[best]
		for t := range Type(Types) {
			s.previous[t] = t
			totals[t] -= top
			if totals[t] < -cost {
				s.previous[t], totals[t] = best, -cost
			}
			totals[t] += scores[t]
		}
	}
	return bestRuns(steps, totals.Best())
}

func (c *Classifier) score(run Run) (sum Scores) {
	if run.Marked {
		for t := range sum {
			sum[t] = float32(math.Inf(-1))
		}
		sum[run.Type] = 0
		return sum
	}
	for i := run.From; i < run.To; i++ {
		for t, score := range c.scoreBlock(i) {
			sum[t] += score / float32(run.To-run.From)
		}
	}
	return sum
}

// scoreBlock scores a block for each type. A type whose cues in the block, its lead-ins and its headings weigh too
// little is kept below pattern, so that every other type can be explained by a cue.
func (c *Classifier) scoreBlock(i int) Scores {
	signals := c.evidence.Signals(i)
	var hinted [neutral + 1]float32
	cues := cue.Types().Cues
	for _, signal := range signals {
		if signal.Feature.IsWord() {
			break
		}
		if id, place := signal.Feature.ID(), signal.Feature.Place(); place != InNeighbour {
			hinted[c.hints[id]] += float32(cues[id].Weight * shares[place] * signal.Strength)
		}
	}
	scores := c.weights.Score(signals)
	for t := Pattern + 1; t < Types; t++ {
		if hinted[t] <= minCueWeight {
			scores[t] = min(scores[t], scores[Pattern]-changeCost)
		}
	}
	return scores
}

// bestRuns follows the best path back from its last type, and joins the steps that agree.
func bestRuns(steps []step, t Type) (runs []Run) {
	for _, s := range slices.Backward(steps) {
		if last := len(runs) - 1; last >= 0 && runs[last].Type == t {
			runs[last].From, runs[last].Marked = s.From, runs[last].Marked || s.Marked
		} else {
			runs = append(runs, Run{s.From, s.To, t, s.Marked})
		}
		t = s.previous[t]
	}
	slices.Reverse(runs)
	return runs
}

func stepsOf(blocks []*document.Block) (steps []step) {
	from := 0
	for i, block := range blocks {
		if OnlyIntroduces(blocks, i) {
			continue
		}
		run := Run{From: from, To: i + 1}
		for k := 0; k < len(block.Marks) && !run.Marked; k++ {
			run.Type, run.Marked = ParseType(block.Marks[k])
		}
		steps, from = append(steps, step{Run: run}), i+1
	}
	return steps
}

// OnlyIntroduces reports whether a block would say nothing without the next: a lead-in, or a table's header.
func OnlyIntroduces(blocks []*document.Block, i int) bool {
	block := blocks[i]
	if i+1 == len(blocks) || blocks[i+1].Lead != block {
		return false
	}
	if len(block.Statements) <= 1 || blocks[i+1].Kind == document.Code {
		return true
	}
	text := block.Statements[len(block.Statements)-1].Text
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
