package conflicts_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/internal/testkit/golden"
	"github.com/lore/lore/internal/testkit/shared"
)

// A labelled is a line of a case file. fixtures/conflicts/README.md gives the format.
type labelled struct {
	Name, Repo                      string
	Files                           map[string]string
	Conflicts, Overrides, Debatable []pair
}

type pair struct{ A, B conflicts.Side }

// is allows a line of slack, since a statement is reported by its first line and labelled by its deciding one.
func (p pair) is(c conflicts.Conflict) bool {
	near := func(x, y conflicts.Side) bool { return x.Path == y.Path && max(x.Line-y.Line, y.Line-x.Line) <= 1 }
	return near(p.A, c.A) && near(p.B, c.B) || near(p.A, c.B) && near(p.B, c.A)
}

func readCases(tb testing.TB, file string) (cases []labelled) {
	tb.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c labelled
		if err := json.Unmarshal(line, &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

type score struct{ found, errors, overrides, falseErrors, falseWarnings int }

func (c labelled) find(t *testing.T) conflicts.Result {
	t.Helper()
	var sources []conflicts.Source
	for name, text := range c.Files {
		sources = append(sources, source(t, name, text))
	}
	return conflicts.Find(sources, conflicts.Options{})
}

// add scores the result of a case against its labels.
func (s *score) add(t *testing.T, c labelled, result conflicts.Result) {
	t.Helper()
	for _, p := range c.Conflicts {
		if !slices.ContainsFunc(result.Conflicts, p.is) {
			t.Logf("%s%s: missed", c.Name, c.Repo)
			continue
		}
		s.found++
		asError := func(f conflicts.Conflict) bool { return p.is(f) && f.Severity == conflicts.Error }
		if slices.ContainsFunc(result.Conflicts, asError) {
			s.errors++
		}
	}
	for _, p := range c.Overrides {
		if slices.ContainsFunc(result.Overrides, p.is) {
			s.overrides++
		}
	}
	for _, f := range result.Conflicts {
		if slices.ContainsFunc(slices.Concat(c.Conflicts, c.Debatable), func(p pair) bool { return p.is(f) }) {
			continue
		}
		t.Logf("%s%s: false %s: %s %v %v", c.Name, c.Repo, f.Severity, f.Reason, f.A, f.B)
		if f.Severity == conflicts.Error {
			s.falseErrors++
		} else {
			s.falseWarnings++
		}
	}
}

func (s *score) mustReach(t *testing.T, want score) {
	t.Helper()
	t.Logf("%+v", *s)
	if s.found < want.found || s.errors < want.errors || s.overrides < want.overrides ||
		s.falseErrors > want.falseErrors || s.falseWarnings > want.falseWarnings {
		t.Errorf("the score is %+v, and was %+v", *s, want)
	}
}

// TestCases runs each written case once, and checks two things. A golden file pins every result, so that one regression
// cannot hide behind one gain. The totals against the labels may not fall, even when the golden files are rewritten;
// raise them when the detector improves.
func TestCases(t *testing.T) {
	for set, want := range map[string]score{
		"labelled": {found: 69, errors: 51, overrides: 6},
		"pairs":    {found: 87, errors: 52, overrides: 23, falseWarnings: 5},
		"varied":   {found: 47, errors: 27, overrides: 13, falseErrors: 9, falseWarnings: 8},
		"fresh":    {found: 7, errors: 3, overrides: 1},
	} {
		t.Run(set, func(t *testing.T) {
			t.Parallel()
			var s score
			var results strings.Builder
			for _, c := range readCases(t, "../fixtures/conflicts/"+set+".jsonl") {
				result := c.find(t)
				s.add(t, c, result)
				for _, found := range result.Conflicts {
					fmt.Fprintln(&results, c.Name, found.Severity, describe(found))
				}
				for _, found := range result.Overrides {
					fmt.Fprintln(&results, c.Name, "override", describe(found))
				}
			}
			golden.Check(t, "testdata/"+set+".golden", results.String())
			s.mustReach(t, want)
		})
	}
}

func describe(c conflicts.Conflict) string {
	return fmt.Sprintf("%s %s:%d %s:%d %s", c.Kind, c.A.Path, c.A.Line, c.B.Path, c.B.Line, c.ID)
}

// TestCasesInLongGuides appends each written conflict to a real project's guides. What is found must not depend on the
// text around it.
func TestCasesInLongGuides(t *testing.T) {
	guides := guidesIn(t, shared.Path(t, "corpus/repos"))
	names := slices.Sorted(maps.Keys(guides))
	same, all := 0, 0
	for i, c := range readCases(t, "../fixtures/conflicts/labelled.jsonl") {
		long := labelled{Files: map[string]string{}}
		for j, name := range slices.Sorted(maps.Keys(c.Files)) {
			long.Files[name] = guides[names[(3*i+j)%len(names)]] + "\n\n" + c.Files[name]
		}
		alone, appended := c.find(t), long.find(t)
		for _, p := range c.Conflicts {
			moved := p
			for _, side := range []*conflicts.Side{&moved.A, &moved.B} {
				side.Line += strings.Count(long.Files[side.Path], "\n") - strings.Count(c.Files[side.Path], "\n")
			}
			if all++; p.severityIn(alone) == moved.severityIn(appended) {
				same++
			}
		}
	}
	if t.Logf("%d of %d are the same", same, all); 100*same < 95*all {
		t.Error("fewer than 95% are")
	}
}

func (p pair) severityIn(result conflicts.Result) conflicts.Severity {
	if i := slices.IndexFunc(result.Conflicts, p.is); i >= 0 {
		return result.Conflicts[i].Severity
	}
	return conflicts.Off
}

func guidesIn(tb testing.TB, dir string) map[string]string {
	tb.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "AGENTS.md" {
			var text []byte
			text, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(text)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func TestRealRepositories(t *testing.T) {
	labels := map[string]labelled{}
	for _, c := range readCases(t, shared.Path(t, "conflicts/real.jsonl")) {
		c.Repo = strings.ReplaceAll(c.Repo, "/", "__")
		c.Files = guidesIn(t, shared.Path(t, "conflicts/repos/"+c.Repo))
		labels[c.Repo] = c
	}
	others, _ := filepath.Glob(filepath.Join(shared.Path(t, "corpus/repos"), "*"))
	for _, dir := range others {
		if name := filepath.Base(dir); labels[name].Repo == "" {
			labels[name] = labelled{Repo: name, Files: guidesIn(t, dir)}
		}
	}
	var s score
	for _, c := range labels {
		s.add(t, c, c.find(t))
	}
	s.mustReach(t, score{}) // No finding may be false.
}
