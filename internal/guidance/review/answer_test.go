package review

import "testing"

var answers = map[string]int{ // How many findings or looks each holds; -1 for an error.
	`{"findings": []}`: 0,
	"Sure!\n```json\n{\"findings\": [{\"why\": \"a } \\\"look\\\": b\"}]}\n```\nDone {ok}.": 1,
	`The form is {"findings": []}. Mine: {"findings": [{}, {}]}`:                            2,
	`{"findings": []} or rather {"findings": [{"a":`:                                        -1,
	`{"look": [{"grep": "x"}]}`:                                                             1,
	`{"findings": null}`:                                                                    -1,
	`{"findings": "none"}`:                                                                  -1,
	`No "findings": all is well.`:                                                           -1,
	``:                                                                                      -1,
}

func TestParseAnswer(t *testing.T) {
	for text, want := range answers {
		a, err := parseAnswer(text)
		got := len(a.Look)
		if a.Findings != nil {
			got += len(*a.Findings)
		}
		if err != nil {
			got = -1
		}
		if got != want {
			t.Errorf("%s: got %d (%v), want %d", text, got, err, want)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	for text := range answers {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := parseAnswer(text); err == nil && a.Findings == nil && len(a.Look) == 0 {
			t.Error("an answer with nothing in it was accepted")
		}
	})
}
