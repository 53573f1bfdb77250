package settings

import (
	"reflect"
	"strings"
	"testing"
)

const example = `root: true
exclude: [./legacy/, "**/testdata"]
severity:
  value: off
families:
  queue: [kafka, nats]
token_budget: 4000
`

func TestParse(t *testing.T) {
	want := Settings{
		Root: true, Exclude: []string{"legacy", "**/testdata"}, TokenBudget: 4000,
		Severity: map[string]string{"value": "off"},
		Families: map[string][]string{"queue": {"kafka", "nats"}},
	}
	for _, text := range []string{example, "\uFEFF" + example, strings.ReplaceAll(example, "\n", " \r\n"),
		strings.TrimSpace(example), "---\n" + example + "---\n"} {
		want.SeverityLines = map[string]int{"value": 1 + strings.Count(strings.Split(text, "value")[0], "\n")}
		if got, err := parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for path, excluded := range map[string]bool{"legacy/AGENTS.md": true, "a/testdata/b/AGENTS.md": true,
		"legacy2/AGENTS.md": false} {
		if want.Excludes(path) != excluded {
			t.Errorf("Excludes(%q) is not %v", path, excluded)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"root: true\nexclud: []":          `line 2: unknown key "exclud"; the keys are exclude, families,`,
		"severity:\n  value: fatal":       "line 2: the severity of value must be error, warning or off",
		"families:\n  queue: [kafka]":     `line 2: the family "queue" needs a list of two`,
		"root: true\nroot: false":         `line 2: the key "root" is repeated`,
		"\nexclude: ['a[']":               `line 2: "a[" is not a valid glob`,
		"exclude: ['!web']":               `line 1: "!web" is not a valid glob`,
		"exclude: [../web]":               `line 1: "../web" is not a valid glob`,
		"root: true\n---\nexclude: [web]": `line 2: "---" starts a second document`,
		"\ntoken_budget: lots":            "line 2: token_budget takes a number",
		"severity:\n\tvalue: off":         "line 2: found character that cannot start any token; indent with spaces",
		"# a list, not settings\n- root":  `line 2: expected "key: value"`,
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(example)
	f.Add("exclude: &a [*a]")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := parse([]byte(text)); err == nil && s.TokenBudget < 0 {
			t.Errorf("accepted the budget %d", s.TokenBudget)
		}
	})
}
