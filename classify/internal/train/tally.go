package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lore/lore/classify/internal/model"
)

// A tally counts right answers by the best label.
type tally struct{ right, total [model.Types]int }

// add scores the corpus's own labels among some examples, and lists the misses.
func (t *tally) add(weights *model.Weights, examples []example, misses io.Writer) {
	classifier := model.NewClassifier(weights)
	for _, e := range examples {
		if !e.scored {
			continue
		}
		t.total[e.types[0]]++
		for _, run := range classifier.Runs(e.section) {
			switch {
			case e.block < run.From || e.block >= run.To:
			case slices.Contains(e.types, run.Type):
				t.right[e.types[0]]++
			default:
				fmt.Fprintf(misses, "%s: want %v, got %v (%s)\n", e.where, e.types, run.Type, classifier.Reason(run))
			}
		}
	}
}

func (t tally) String() string {
	var right, total int
	var byType strings.Builder
	for i := range model.Type(model.Types) {
		right, total = right+t.right[i], total+t.total[i]
		fmt.Fprintf(&byType, ", %s %.1f", i, 100*float64(t.right[i])/float64(t.total[i]))
	}
	return fmt.Sprintf("%.1f%% of %d%s", 100*float64(right)/float64(total), total, &byType)
}
