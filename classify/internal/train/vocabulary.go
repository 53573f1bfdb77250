package main

import "github.com/lore/lore/classify/internal/model"

// leastSources is how many repositories or example files must use a word. A rarer one would only name its project.
const leastSources = 3

// learnable returns the features that training may move: the cues that were seen, and the words that are common.
func learnable(examples []example, features int) (chosen []model.Feature) {
	sources := make([]map[string]bool, features)
	for _, e := range examples {
		for _, signal := range e.signals {
			if sources[signal.Feature] == nil {
				sources[signal.Feature] = map[string]bool{}
			}
			sources[signal.Feature][e.source] = true
		}
	}
	for f := range model.Feature(features) {
		if n := len(sources[f]); n >= leastSources || n > 0 && !f.IsWord() {
			chosen = append(chosen, f)
		}
	}
	return chosen
}
