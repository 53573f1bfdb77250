package upgrade

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/permission"
	"github.com/lore/lore/internal/testkit/livetest"
)

func randomRules(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	effect := func() string { return `"` + pick("allow", "ask", "deny") + `"` }
	var actions []string
	for _, n := range random.Perm(6)[:1+random.IntN(2)] {
		action, value := []string{"bash", "edit", "write", "patch", "ba*", "*"}[n], effect()
		if n < 2 && random.IntN(4) > 0 {
			choices := [][]string{{"*", "git *", "git push *", "rm *"}, {"*", "*.md", "docs/*", "*.lock"}}[n]
			var patterns []string
			for _, k := range random.Perm(len(choices))[:1+random.IntN(3)] {
				patterns = append(patterns, fmt.Sprintf("%q: %s", choices[k], effect()))
			}
			value = "{" + strings.Join(patterns, ", ") + "}"
		}
		actions = append(actions, fmt.Sprintf("%q: %s", action, value))
	}
	return "{" + strings.Join(actions, ", ") + "}"
}

func TestFixesSettleRequestsAndUnsettleNone(t *testing.T) {
	found, left := 0, 0
	for seed := range uint64(60) {
		random, env := rand.New(rand.NewPCG(seed, 5)), livetest.Home(t)
		files := map[string]string{
			filepath.Join(env.Home, ".config/opencode/opencode.json"): `{"permission": ` + randomRules(random) + "}",
			filepath.Join(env.Dir, "opencode.json"):                   `{"permission": ` + randomRules(random) + "}",
			filepath.Join(env.Dir, ".opencode/agent/a.md"):            "---\npermission: " + randomRules(random) + "\n---\n",
			filepath.Join(env.Dir, ".git/HEAD"):                       "",
			filepath.Join(env.Dir, ".git/objects/pack"):               "",
			filepath.Join(env.Dir, ".git/refs/heads"):                 "",
		}
		for path, text := range files {
			livetest.WriteFile(t, path, text)
		}
		elsewhere := livetest.In(env, livetest.TempDir(t))
		aloneV1, aloneV2 := permission.Load(elsewhere, config.V1), permission.Load(elsewhere, config.V2)
		before, err := newAudit(t.Context(), env)
		fixes, fixErr := PlanFixes(t.Context(), env)
		if err != nil || fixErr != nil {
			t.Fatal(err, fixErr)
		}
		for _, fix := range fixes {
			if err := fix.Apply(); err != nil {
				t.Fatal(err)
			}
		}
		changes, _ := before.changes()
		v1, v2 := permission.Load(env, config.V1), permission.Load(env, config.V2)
		for _, q := range before.requests(true) {
			want := answer(before.v1, q)
			if answer(v1, q) != want || answer(before.v2, q) == want && answer(v2, q) != want || len(v1.Problems) > 0 {
				t.Fatalf("seed %d: the fixes unsettle %v in %q", seed, q, files)
			}
		}
		fixedAlone := permission.Load(elsewhere, config.V2)
		for _, q := range before.requests(true) {
			if got := answer(fixedAlone, q); got != answer(aloneV2, q) && got != answer(aloneV1, q) && q.action == "shell" {
				t.Fatalf("seed %d: the fixes change %v for other projects, in %q", seed, q, files)
			}
		}
		for _, c := range changes {
			if found++; answer(v2, request{c.agent, c.example}) != c.before.Effect {
				left++
			}
		}
	}
	if found < 200 || left > 0 {
		t.Errorf("%d of %d changed answers are left", left, found)
	}
}
