package words

import (
	"maps"
	"slices"
)

func (l *Lexicon) addCircumstances(dimensions map[string]map[string]string) {
	value := Circumstances(1)
	for _, dimension := range slices.Sorted(maps.Keys(dimensions)) {
		var all Circumstances
		for _, name := range slices.Sorted(maps.Keys(dimensions[dimension])) {
			for _, spelling := range list(dimensions[dimension][name]) {
				l.word(spelling).Circumstances |= value
			}
			all, value = all|value, value<<1
		}
		l.dimensions = append(l.dimensions, all)
		if dimension == "language" {
			l.languages = all
		}
	}
}

// Apart reports whether two sets name different values of one dimension, such as Linux and Windows.
func (l *Lexicon) Apart(a, b Circumstances) bool {
	return slices.ContainsFunc(l.dimensions, func(all Circumstances) bool {
		return a&all != 0 && b&all != 0 && a&b&all == 0
	})
}

// Languages returns the programming languages among some circumstances.
func (l *Lexicon) Languages(c Circumstances) Circumstances { return c & l.languages }
