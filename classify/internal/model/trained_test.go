package model

import (
	"strings"
	"testing"
)

func TestWeightsFileHasEveryCue(t *testing.T) {
	if Trained().CuesFile() != strings.ReplaceAll(weightsFile, "\r\n", "\n") {
		t.Error("weights.txt does not match the cue files; train again, as docs/memories.md describes")
	}
}

func TestWordsFileIsReadWhole(t *testing.T) {
	if got := Trained().WordsFile(); got == wordsHeader || got != strings.ReplaceAll(wordsFile, "\r\n", "\n") {
		t.Error("words.txt is not as training writes it; train again, as docs/memories.md describes")
	}
}
