package model

import (
	_ "embed"
	"fmt"
	"math"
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
	w.parseWords(wordsFile)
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

// parseScores trusts its input, since a test checks that the files are exactly what training writes. It reads
// the digits itself, because every import waits for some ten thousand numbers.
func parseScores(group string) (s Scores) {
	i := 0
	for t := range s {
		n, sign := 0, 1
		for ; i < len(group) && group[i] < '0'; i++ {
			if group[i] == '-' {
				sign = -1
			}
		}
		for ; i < len(group) && group[i] >= '0'; i++ {
			n = 10*n + int(group[i]-'0')
		}
		s[t] = float32(sign*n) / 100
	}
	return s
}

// CuesFile returns the weights of the cues, in the format of weights.txt.
func (w *Weights) CuesFile() string {
	const width = 29
	var out strings.Builder
	out.WriteString(weightsHeader)
	writeRow(&out, width, biasRow, w.Bias)
	for id, c := range cue.Types().Cues {
		writeRow(&out, width, c.Name, w.Features[FeatureOf(cue.ID(id), 0):][:Places]...)
	}
	return out.String()
}

func writeRow(out *strings.Builder, width int, name string, groups ...Scores) {
	fmt.Fprintf(out, "%-*s", width, name)
	for _, group := range groups {
		out.WriteString(" |")
		for _, n := range hundredths(group) {
			fmt.Fprintf(out, " %4d", n)
		}
	}
	out.WriteByte('\n')
}

func hundredths(s Scores) (rounded [Types]int) {
	for t, weight := range s {
		rounded[t] = int(math.Round(float64(weight) * 100))
	}
	return rounded
}
