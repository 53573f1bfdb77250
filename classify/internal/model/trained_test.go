package model

import (
	"strings"
	"testing"
)

func TestWeightsFileHasEveryCue(t *testing.T) {
	if Trained().String() != strings.ReplaceAll(weightsFile, "\r\n", "\n") {
		t.Error("weights.txt does not match the cue files; train again, as docs/memories.md describes")
	}
}
