package cue

import (
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/document"
)

func TestPhrases(t *testing.T) {
	for _, test := range []struct {
		phrase, text string
		want         bool
	}{
		{"cache", "Caching is on", true},
		{"retry", "It retries", true},
		{"run", "Running it", true},
		{"not", "A note", false},
		{"packaging", "A package", false},
		{"versioning", "Version control", false},
		{"don't", "DON’T", true},
		{"set up", "the set-up", true},
		{"^ ask", "Never ask", false},
		{"ask $", "Never ask.", true},
		{"run /the test/suite", "run the suite", true},
		{"run /the test/suite", "run tests", true},
		{"run /the test/suite", "run the linter", false},
		{"build", "see `build`", false},
		{"test", "build/test", true},
		{"导致", "这会导致失败", true},
		{"solución", "SOLUCIÓN", true},
		{"— it", "no - it breaks", true},
		{"run <command>", "run `go test ./...`", true},
		{"<command>", "`./gradlew`", true},
		{"<command>", "`tool --help`", true},
		{"<command>", "`CI=1 tool`", true},
		{"<command>", "`shop-cli db reset`", true},
		{"<command>", "`bin/seed demo`", true},
		{"<command>", "`go := 1`", false},
		{"<command>", "`import type`", false},
		{"<git>", "`git push`", true},
		{"<path>", "in src/app/main.go.", true},
		{"<path>", "e.g. this", false},
		{"<variable>", "set API_URL", true},
		{"<flag>", "`--fix`", true},
		{"node <version>", "Node v22.1", true},
		{"port <number>", "port 80", true},
		{"<url>", "at http://localhost", true},
		{"<name>", "`parse()`", true},
		{"<agent-file>", "`.claude/skills/x`", true},
		{"<setup-file>", "`.env`", true},
	} {
		l := compile([]Cue{{Phrases: test.phrase}})
		l.names = Types().names
		f := &Finder{lexicon: l, counts: make([]uint8, 1)}
		if got := len(f.AppendHeading(nil, test.text)) > 0; got != test.want {
			t.Errorf("%q in %q: %v", test.phrase, test.text, got)
		}
	}
}

func TestCueFiles(t *testing.T) {
	if len(Types().Cues) > 256 {
		t.Error("there are more cues than an ID can number")
	}
	names := map[string]bool{}
	for _, c := range slices.Concat(Types().Cues, headings().Cues) {
		typed := slices.Contains([]string{"config", "pattern", "discovery", "manual"}, c.Type)
		if names[c.Name] || c.Name == "" || c.Phrases == "" || typed != (c.Weight > 0) || typed != (c.Type != "") {
			t.Errorf("cue %q needs a name of its own, phrases, and either a type and a weight or neither", c.Name)
		}
		names[c.Name] = true
		// A word such as "apply_patch" or "<comand>" would quietly stand for any name, or for nothing.
		for word := range strings.FieldsFuncSeq(c.Phrases,
			func(r rune) bool { return strings.ContainsRune(" ,/", r) }) {
			isForm := slices.ContainsFunc(Types().appendProse(nil, word),
				func(t token) bool { return int(t) > 0 && int(t) <= len(formNames) })
			if formNamed(word) == 0 && (isForm || strings.HasPrefix(word, "<")) {
				t.Errorf("cue %q: %q is neither a plain word nor a form", c.Name, word)
			}
		}
	}
	for name, form := range Types().names {
		if form == 0 {
			t.Errorf("names.yaml lists %q under an unknown form", name)
		}
	}
}

// The forms are read from a map, so a name with two would get either, by chance, in each process.
func TestEachNameHasOneForm(t *testing.T) {
	forms := map[string]string{}
	for form, names := range load[map[string]string]("names.yaml") {
		for name := range strings.FieldsSeq(names) {
			if other, ok := forms[name]; ok {
				t.Errorf("names.yaml lists %q under both %s and %s", name, form, other)
			}
			forms[name] = form
		}
	}
}

func FuzzFinder(f *testing.F) {
	for _, seed := range []string{"Run `go test ./...`", "``a`", "$ ", "./", "a://", "会导致", "` --x`", "\xff’"} {
		f.Add(seed)
	}
	finder := NewFinder()
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []document.Kind{document.Item, document.Code} {
			block := &document.Block{Kind: kind, Statements: []document.Statement{{Text: text}}}
			if first, again := finder.AppendBlock(nil, block), finder.AppendBlock(nil, block); !slices.Equal(
				first, again,
			) {
				t.Errorf("found %v, then %v", first, again)
			}
		}
	})
}

// BenchmarkLoad is what a process pays once, before its first memory.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		loadTypes()
	}
}
