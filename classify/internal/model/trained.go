package model

import (
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/lore/lore/classify/internal/cue"
)

//go:embed weights.txt
var weightsFile string

const (
	weightsHeader = `# Written by classify/internal/train; do not edit. Weights are in hundredths.
# A row is a cue, then its weights in the text, a lead-in, the heading, an outer heading and a neighbour.
# Each group of four is pattern, config, discovery, manual.
`
	biasRow = "(bias)"
)

// Trained returns the weights that lore uses. A cue that was added since the last training has its prior.
var Trained = sync.OnceValue(func() *Weights {
	rows := map[string]string{}
	for line := range strings.Lines(weightsFile) {
		name, groups, _ := strings.Cut(line, "|")
		rows[strings.TrimSpace(name)] = groups
	}
	w := Prior()
	w.Bias = parseScores(rows[biasRow])
	for id, c := range cue.Types().Cues {
		if groups := strings.Split(rows[c.Name], "|"); len(groups) == Places {
			for place, group := range groups {
				w.Features[FeatureOf(cue.ID(id), Place(place))] = parseScores(group)
			}
		}
	}
	return w
})

// parseScores trusts its input, since a test checks that the file is exactly what String writes.
func parseScores(group string) (s Scores) {
	for t, field := range strings.Fields(group) {
		n, _ := strconv.Atoi(field)
		s[t] = float32(n) / 100
	}
	return s
}

// String returns the weights in the format of weights.txt.
func (w *Weights) String() string {
	var out strings.Builder
	out.WriteString(weightsHeader)
	row := func(name string, groups ...Scores) {
		fmt.Fprintf(&out, "%-29s", name)
		for _, group := range groups {
			out.WriteString(" |")
			for _, weight := range group {
				fmt.Fprintf(&out, " %4d", int(math.Round(float64(weight)*100)))
			}
		}
		out.WriteByte('\n')
	}
	row(biasRow, w.Bias)
	for id, c := range cue.Types().Cues {
		row(c.Name, w.Features[id*Places:][:Places]...)
	}
	return out.String()
}
