package term

import (
	"strings"
	"testing"
)

func TestExcerptShowsTheMatch(t *testing.T) {
	const text = "one\a two three four five six seven eight nine ten eleven"
	at := strings.Index(text, "seven")
	var out strings.Builder
	w := &Writer{out: &out, Width: 14, colour: true}
	w.Excerpt("> ", text, [][2]int{{at, at + len("seven eight")}}, 2)
	if want := "> …four five\n> six \x1b[1;33mseven\x1b[0m…\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
