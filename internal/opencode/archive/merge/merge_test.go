package merge

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/permission"
)

func parse(t *testing.T, text string) *jsonc.Document {
	t.Helper()
	doc, err := jsonc.Parse([]byte(strings.ReplaceAll(text, "'", `"`)))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func equal(a, b *jsonc.Node) bool { return reflect.DeepEqual(a.Value(), b.Value()) }

func TestSettings(t *testing.T) {
	for _, c := range []struct{ local, incoming, want, clashes string }{
		{
			"{'model': 'a', 'x': {'y': 1}}", "{'model': 'b', 'x': {'z': 2}}",
			"{'model': 'a', 'x': {'y': 1, 'z': 2}}", "model",
		},
		{"{'plugin': ['@s/a@1']}", "{'plugin': ['@s/a@2', 'b']}", "{'plugin': ['@s/a@1', 'b']}", "plugin.@s/a"},
		{"{'f': {'command': ['a']}}", "{'f': {'command': ['b']}}", "", "f.command"},
		{"{'agent': {'a': {'steps': 1}}}", "{'agents': {'a': {'steps': 2}}}", "", "agents"},
		{"{'permission': {'bash': {'rm *': 'deny'}}}", "{'permission': {'bash': {'*': 'allow'}}}", "", "permission"},
		{
			"{'agent': {'a': {'tools': {'bash': false}}}}", "{'agent': {'a': {'permission': {'bash': 'allow'}}}}",
			"", "agent.a.permission",
		},
		{
			"{'permission': {'bash': {'*': 'ask', 'rm *': 'deny'}}}",
			"{'permission': {'bash': {'*': 'ask', 'ls *': 'allow'}, 'edit': 'deny'}}",
			"{'permission': {'bash': {'*': 'ask', 'rm *': 'deny', 'ls *': 'allow'}, 'edit': 'deny'}}", "",
		},
	} {
		local := parse(t, c.local)
		added, clashes := Settings(local.Root, parse(t, c.incoming).Root, equal)
		want := c.local
		if added {
			want = c.want
		}
		got := strings.ReplaceAll(string(local.Bytes()), `"`, "'")
		if got != want || added != (c.want != "") || strings.Join(clashes, " ") != c.clashes {
			t.Errorf("%s and %s gave %s, with the clashes %q", c.local, c.incoming, got, clashes)
		}
	}
}

// decide returns the effect of the last rule that matches, or "".
func decide(rules []rule, action, resource string) string {
	for _, r := range slices.Backward(rules) {
		if permission.Match(r.action, action) && permission.Match(r.resource, resource) {
			return r.effect
		}
	}
	return ""
}

func TestAMergeChangesNeitherSidesAnswers(t *testing.T) {
	merges := 0
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 4))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		side := func() *jsonc.Node {
			var actions []string
			for range 1 + random.IntN(2) {
				var patterns []string
				for range 1 + random.IntN(2) {
					patterns = append(patterns, fmt.Sprintf("'%s': '%s'",
						pick("*", "git *", "git push *", "* --force", "rm *", "ls"), pick("allow", "ask", "deny")))
				}
				actions = append(actions,
					fmt.Sprintf("'%s': {%s}", pick("bash", "edit", "*"), strings.Join(patterns, ",")))
			}
			return parse(t, "{'permission': {"+strings.Join(actions, ",")+"}}").Root
		}
		local, incoming := side(), side()
		ours, theirs := rulesOf(local), rulesOf(incoming)
		if added, _ := Settings(local, incoming, equal); !added {
			continue
		}
		merges++
		for _, line := range []string{"git", "git push --force", "git push", "rm --force", "rm a", "ls", "make"} {
			a, b := decide(ours, "shell", line), decide(theirs, "shell", line)
			got := decide(rulesOf(local), "shell", line)
			// A side may change the answer only by an exception to a rule that both have.
			shared := slices.ContainsFunc(ours, func(r rule) bool { return slices.Contains(theirs, r) })
			if got != a && got != b || !shared && (a != "" && got != a || b != "" && got != b) {
				t.Fatalf("seed %d: %q is %q by %v, %q by %v, and %q merged", seed, line, a, ours, b, theirs, got)
			}
		}
	}
	if merges < 200 {
		t.Errorf("only %d merges", merges)
	}
}
