package report

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
)

const markup = "::error::x %0A a|b <script> @name #12 ##[group] [a](b) \x1b[2J\n::stop-commands::y"

func sample(text string) Report {
	return Report{Check: "conflicts", Findings: []Finding{
		{
			ID: "1", Rule: "choice", Severity: Error, Message: text, Remedy: text,
			Place: Place{
				Path: "a b,c/AGENTS.md", Line: 3, Text: text,
			}, Related: &Place{Path: "/home/é/AGENTS.md", Line: 1, Text: text},
		},
		{ID: "2", Rule: "unseen", Severity: Warning, Message: "Whole file.", Place: Place{Path: "b.md"}},
	}}
}

func printed(write func(*term.Writer)) string {
	var out bytes.Buffer
	write(term.NewWriter(&out, host.Env{}))
	return out.String()
}

func TestQuotedTextStaysText(t *testing.T) {
	r := sample(markup)
	for name, test := range map[string]struct {
		write    func(*term.Writer)
		commands int // Lines that a GitHub runner would obey.
		absent   []string
	}{
		"text":     {r.Text, 0, nil},
		"github":   {r.GitHub, 2, []string{"x %0A a", "b,c/AGENTS.md,"}},
		"markdown": {r.Markdown, 0, []string{"<script>", "@name", "#12", "a|b", "[a](b)"}},
	} {
		out, commands := printed(test.write), 0
		for line := range strings.Lines(out) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") {
				commands++
			}
		}
		active := slices.ContainsFunc(append(test.absent, "\x1b", "##["),
			func(s string) bool { return strings.Contains(out, s) })
		if active || commands != test.commands || !strings.Contains(out, "stop-commands") {
			t.Errorf("%s:\n%s", name, out)
		}
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	fixed := sample(markup)
	fixed.Findings[0].Fix = &Fix{"Mend it", []Edit{{"a.md", 1, 2, 1, 3, "x"}, {"b.md", 1, 1, 1, 1, "y\n"}}}
	for _, r := range []Report{{Check: "lint"}, sample(markup), fixed} {
		out := printed(func(w *term.Writer) { _ = r.SARIF(w) })
		log, err := sarif.FromString(out)
		if err == nil {
			err = log.Validate()
		}
		if err != nil || len(log.Runs[0].Results) != len(r.Findings) {
			t.Fatalf("%v in\n%s", err, out)
		}
		for _, want := range []string{`"a%20b,c/AGENTS.md"`, `"file:///home/%C3%A9/AGENTS.md"`, `"loreId/v1": "1"`} {
			if len(r.Findings) > 0 && !strings.Contains(out, want) {
				t.Errorf("no %s in\n%s", want, out)
			}
		}
	}
}

func TestOneBaselineServesEveryCheck(t *testing.T) {
	path, conflicts := filepath.Join(t.TempDir(), "baseline.json"), sample("x")
	lint := Report{Check: "lint", Findings: conflicts.Findings[:1]}
	for _, r := range []Report{conflicts, lint, lint} {
		if _, err := r.WriteBaseline(path); err != nil {
			t.Fatal(err)
		}
	}
	b, err := ReadBaseline(path)
	lint.Findings = conflicts.Findings
	if err != nil || len(b.Findings) != 3 || conflicts.Without(b).Accepted != 2 || lint.Without(b).Accepted != 1 {
		t.Errorf("%+v, %v", b, err)
	}
}

func TestReadBaseline(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff{\r\n\t\"lore_baseline\": 1 }": "",
		`{"lore_baseline": 2, "findings": 7}`: "upgrade lore",
		`{"name": "package"}`:                 "not a lore baseline",
		"<<<<<<< HEAD":                        "repair it",
	} {
		path := filepath.Join(t.TempDir(), "baseline.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadBaseline(path); (err == nil) != (want == "") ||
			err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestALongSummaryStaysWithinWhatGitHubShows(t *testing.T) {
	r := sample(markup)
	r.Findings = slices.Repeat(r.Findings, 5000)
	if out := printed(r.Markdown); len(out) > 1<<20-60_000 || !strings.Contains(out, "more did not fit") {
		t.Errorf("it has %d bytes", len(out))
	}
}
