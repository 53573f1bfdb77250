package convert

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

func plan(name, text string) (*Plan, error) {
	p := &Plan{Edit: Edit{Path: name, Before: text, After: text}}
	if strings.HasSuffix(name, ".md") {
		return p, p.markdown(&notes{})
	}
	return p, p.config(host.Env{}, &notes{})
}

// convertChecked converts a config, and checks the promises that hold for any.
func convertChecked(t *testing.T, text string) *jsonc.Node {
	t.Helper()
	once, err := plan("opencode.json", text)
	if err != nil {
		t.Fatalf("%v:\n%s\n%s", err, text, once.After)
	}
	if twice, err := plan("opencode.json", once.After); err != nil || twice.Changed() {
		t.Fatalf("converting twice gives %v:\n%s\n%s\n%s", err, text, once.After, twice.After)
	}
	before, _ := config.Parse([]byte(text))
	for _, comment := range before.Root.Comments() {
		if !strings.Contains(once.After, comment) {
			t.Fatalf("%s is lost:\n%s\n%s", comment, text, once.After)
		}
	}
	after, _ := config.Parse([]byte(once.After))
	return after.Root
}

// withComments puts a different comment at every place where one may stand, or at some of them.
func withComments(text string, random *rand.Rand) string {
	var out strings.Builder
	quoted := false
	for i := range len(text) {
		out.WriteByte(text[i])
		quoted = quoted != (text[i] == '"' && text[max(i-1, 0)] != '\\')
		if !quoted && strings.ContainsAny(text[i:i+1], `{}[]:,"`) {
			if form := random.IntN(5); form < 3 {
				fmt.Fprintf(&out, []string{" /* c%d. */ ", " // c%d.\n", "\n  // c%d.\r\n"}[form], i)
			}
		}
	}
	return out.String()
}

func corners(tb testing.TB) (texts []string) {
	paths, _ := filepath.Glob("testdata/*.jsonc")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	return texts
}

func TestRecordedCases(t *testing.T) {
	data, err := os.ReadFile("../../../../fixtures/upgrade/convert-cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name, V1 string
		V2       map[string]any
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		root := convertChecked(t, c.V1)
		if reading, _ := native.Read(root); !reflect.DeepEqual(reading.Value(), any(c.V2)) {
			t.Errorf("%s is read as %v", c.Name, reading.Value())
		}
		for key := range c.V2 {
			if root.Get(key) == nil {
				t.Errorf("%s lacks %s", c.Name, key)
			}
		}
	}
}

func TestSmallModelMovesWithTheTitleAgent(t *testing.T) {
	const agents = `"agent": {"title": {"prompt": "Short."}, "docs": {"prompt": "Write."}}`
	root := convertChecked(t, `{"small_model": "a/b", `+agents+`}`)
	if len(root.Children) != 1 || root.Get("agents", "title", "model").Str() != "a/b" ||
		root.Get("agents", "title", "system") == nil {
		t.Errorf("got %v", root.Value())
	}
	// Whatever the variable holds later, it must still reach the agent.
	root = convertChecked(t, `{"small_model": "{env:SMALL}", `+agents+`}`)
	if root.Get("agent", "title") == nil || root.Get("agents", "docs") == nil {
		t.Errorf("with a placeholder, got %v", root.Value())
	}
}

func TestCommentsSurviveAnywhere(t *testing.T) {
	for _, text := range corners(t) {
		want := convertChecked(t, text).Value()
		for seed := range uint64(10) {
			got := convertChecked(t, withComments(text, rand.New(rand.NewPCG(seed, 0))))
			if !reflect.DeepEqual(got.Value(), want) {
				t.Errorf("comments change the result to %v", got.Value())
			}
		}
	}
}

func FuzzConfig(f *testing.F) {
	for _, text := range corners(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := plan("opencode.json", text); err == nil {
			convertChecked(t, text)
		}
	})
}

func FuzzMarkdown(f *testing.F) {
	f.Add("---\nname: a\nmodel: a/b\nvariant: c\ntools: {write: false} # d\npermission:\n  # e\n  bash:\n    '*': " +
		"ask\n---\nBody")
	f.Add("\uFEFF---\r\ndescription: a: b\r\nprompt: |\r\n  # c\r\nx: &x [1, {y: 2}]\r\noptions: {z: *x}\r\n---\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		once, err := plan("agent.md", text)
		if err != nil {
			return
		}
		if twice, err := plan("agent.md", once.After); err != nil || twice.Changed() {
			t.Errorf("converting twice gives %v:\n%s\n%s", err, once.After, twice.After)
		}
	})
}

func TestBareCarriageReturnsLoseNoRule(t *testing.T) {
	const rule = `{ action: shell, resource: "*", effect: deny }`
	for text, revives := range map[string]bool{
		"---\rpermission:\r  bash: deny\r---\rReview.\r":                                         true,
		"---\ndescription: d\npermission:\r  bash: deny\r  edit: ask\nmode: all\n---\nReview.\n": false,
		"---\r\r\npermission:\r\r\n  bash: deny\r\r\n---\r\r\nReview.\r\r\n":                     false,
	} {
		path := filepath.Join(t.TempDir(), "review.md")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		plan, err := File(host.Env{}, path)
		if err != nil || !strings.Contains(plan.After, rule) || plan.Revives != revives {
			t.Errorf("%q gave %+v, %v", text, plan, err)
		}
	}
}
