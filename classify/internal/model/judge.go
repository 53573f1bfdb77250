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

// leastHint is what the stated weights of the cues for a type must exceed.
const leastHint = 0.65

// neutral stands for no type.
const neutral Type = Types

// A Run is the blocks From to To of a section, To excluded, which have one type.
type Run struct {
	From, To int
	Type     Type
	Marked   bool // The author chose the type.
}

// A Judge types one section after another. Each goroutine needs its own.
type Judge struct {
	weights  *Weights
	evidence *Evidence
	hints    []Type    // By cue: the type that it is meant for, or neutral.
	support  []float32 // By feature, less the words; see Reason.
}

// NewJudge returns a Judge that goes by some weights.
func NewJudge(weights *Weights) *Judge {
	j := &Judge{weights: weights, evidence: NewEvidence(), support: make([]float32, len(weights.Features)-cue.Words)}
	for _, c := range cue.Types().Cues {
		t, ok := ParseType(c.Type)
		if !ok {
			t = neutral
		}
		j.hints = append(j.hints, t)
	}
	return j
}

// A step is a block, with the lead-ins directly above it that cannot stand without it.
type step struct {
	Run
	previous [Types]Type // The type of the step before, on the best path to each type here.
}

// Runs divides a section by type. It finds the sequence with the highest score less the cost of its changes, by
// Viterbi's algorithm.
func (j *Judge) Runs(section document.Section) []Run {
	j.evidence.Read(section)
	steps := stepsOf(section.Blocks)
	var totals Scores
	for i := range steps {
		s := &steps[i]
		cost := changeCost
		switch {
		case s.Marked || i > 0 && steps[i-1].Marked:
			cost = 0 // A mark says nothing of the blocks beside it.
		case section.Blocks[s.From].Lead != nil:
			cost = nestedChangeCost
		}
		best, scores := totals.Best(), j.score(s.Run)
		top := totals[best]
		for t := range Type(Types) {
			s.previous[t] = t
			if totals[t] -= top; totals[t] < -cost {
				s.previous[t], totals[t] = best, -cost
			}
			totals[t] += scores[t]
		}
	}
	return trace(steps, totals.Best())
}

func (j *Judge) score(run Run) (sum Scores) {
	if run.Marked {
		for t := range sum {
			sum[t] = float32(math.Inf(-1))
		}
		sum[run.Type] = 0
		return sum
	}
	for i := run.From; i < run.To; i++ {
		for t, score := range j.scoreBlock(i) {
			sum[t] += score / float32(run.To-run.From)
		}
	}
	return sum
}

// scoreBlock keeps a type below pattern unless the block, its lead-ins and its headings have more than one faint cue for
// it, so that every other type has a reason.
func (j *Judge) scoreBlock(i int) Scores {
	clues := j.evidence.Clues(i)
	var hinted [neutral + 1]float32
	cues := cue.Types().Cues
	for _, clue := range clues {
		if clue.Feature.IsWord() {
			break
		}
		if id, place := clue.Feature.ID(), clue.Feature.Place(); place != InNeighbour {
			hinted[j.hints[id]] += float32(cues[id].Weight * shares[place] * clue.Strength)
		}
	}
	scores := j.weights.Score(clues)
	for t := Pattern + 1; t < Types; t++ {
		if hinted[t] <= leastHint {
			scores[t] = min(scores[t], scores[Pattern]-changeCost)
		}
	}
	return scores
}

// trace follows the best path back from its last type, and joins the steps that agree.
func trace(steps []step, t Type) (runs []Run) {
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
