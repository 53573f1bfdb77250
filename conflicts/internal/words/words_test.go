package words

import (
	"slices"
	"strings"
	"testing"
)

func keys(text string) string {
	var list []string
	for _, t := range NewScanner(New(nil)).Append(nil, text) {
		list = append(list, t.Key)
	}
	return strings.Join(list, "|")
}

func TestSpellingsShareTheirKeys(t *testing.T) {
	for a, b := range map[string]string{
		"Committed the lock files": "commit the lockfile",
		"Don’t force-push PRs":     "don't force push pull request",
		"call `unwrap()`":          "call `unwrap`",
		"edit `gen/`":              "modify `gen`",
	} {
		if keys(a) != keys(b) {
			t.Errorf("%q is %s, and %q is %s", a, keys(a), b, keys(b))
		}
	}
	if keys("notes") == keys("not") && NewScanner(New(nil)).Append(nil, "notes")[0].Is(Negates) {
		t.Error(`"notes" was taken for "not"`)
	}
}

func TestPieces(t *testing.T) {
	for text, want := range map[string]string{
		"v1.22.x or 1,500 ms": "v1.22.x|or|1,500|ms",
		"5s, 3rd_party":       "5|s|,|3rd_party",
		"C++ and log/slog.":   "c++|and|log/slog|.",
		"a `b c` d `e":        "a|b c|d|e",
	} {
		if got := keys(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestDataFiles(t *testing.T) {
	k := readKnowledge()
	for role := range k.Grammar {
		if roleNames[role] == 0 {
			t.Errorf("grammar.yaml has the unknown role %q", role)
		}
	}
	values := 0
	for _, dimension := range k.Circumstances {
		values += len(dimension)
	}
	if values > 64 {
		t.Errorf("circumstances.yaml has %d values", values)
	}
	for name, family := range k.Families {
		if len(list(family.Options)) < 2 || !slices.Contains([]string{"", "topic", "subject"}, family.Needs) {
			t.Errorf("the family %q is %+v", name, family)
		}
	}
}
