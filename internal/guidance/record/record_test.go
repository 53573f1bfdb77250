package record

import (
	"os"
	"testing"
)

const released = "../../../fixtures/formats/review-v1.json"

func TestTheReleasedFormatOpensWhole(t *testing.T) {
	text, err := os.ReadFile(released)
	if err != nil {
		t.Fatal(err)
	}
	if r, err := Parse(text); err != nil || string(r.Bytes()) != string(text) {
		t.Errorf("%v, and written again it is\n%s", err, r.Bytes())
	}
}

func TestFind(t *testing.T) {
	lines := []string{"Use **pnpm** for `all`", "packages.", "", "Use pnpm for all"}
	for _, c := range []struct {
		quote                Quote
		distance, wantedLine int
	}{
		{Quote{Line: 1, Quote: "pnpm for all packages"}, 0, 1},
		{Quote{Line: 2, Quote: "pnpm for all packages"}, 1, 1},
		{Quote{Line: 3, Quote: "Use pnpm"}, 9, 4},
		{Quote{Line: 99, Quote: "packages"}, 9, 2},
		{Quote{Line: 4, Quote: "packages"}, 1, 0},
		{Quote{Line: 1, Quote: " * "}, 9, 0},
	} {
		if got := c.quote.Find(lines, c.distance); got != c.wantedLine {
			t.Errorf("%+v: got line %d", c, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	text, _ := os.ReadFile(released)
	f.Add(text)
	f.Add([]byte(`{"lore_review":1,"findings":[{"kind":"conflict"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			return
		}
		if again, err := Parse(r.Bytes()); err != nil || string(again.Bytes()) != string(r.Bytes()) {
			t.Errorf("%v: %s became %s", err, r.Bytes(), again.Bytes())
		}
	})
}
