package upgrade

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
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

// randomSetup writes a global config, and a repository with a config and an agent.
func randomSetup(t *testing.T, seed uint64) host.Env {
	t.Helper()
	random, env := rand.New(rand.NewPCG(seed, 5)), livetest.Home(t)
	for _, dir := range []string{filepath.Join(env.Home, ".config", "opencode"), env.Dir} {
		livetest.WriteFile(t, filepath.Join(dir, "opencode.json"), `{"permission": `+randomRules(random)+"}")
	}
	livetest.WriteFile(t, filepath.Join(env.Dir, ".opencode/agent/a.md"),
		"---\npermission: "+randomRules(random)+"\n---\n")
	for _, name := range []string{"HEAD", "objects/pack", "refs/heads"} {
		livetest.WriteFile(t, filepath.Join(env.Dir, ".git", name), "")
	}
	return env
}

// answers returns what v1 and v2 say to each request.
func answers(env host.Env, requests []request) (pairs [][2]permission.Effect) {
	v1, v2 := permission.Load(env, config.V1), permission.Load(env, config.V2)
	for _, q := range requests {
		pairs = append(pairs, [2]permission.Effect{answer(v1, q), answer(v2, q)})
	}
	return pairs
}

func applyFixes(t *testing.T, env host.Env) {
	t.Helper()
	fixes, err := PlanFixes(t.Context(), env)
	for _, fix := range fixes {
		err = errors.Join(err, fix.Apply())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestFixesSettleRequestsAndUnsettleNone(t *testing.T) {
	settled := 0
	for seed := range uint64(60) {
		env := randomSetup(t, seed)
		a, err := newAudit(t.Context(), env)
		if err != nil {
			t.Fatal(err)
		}
		changes, _ := a.changes()
		requests, elsewhere := a.requests(true), livetest.In(env, livetest.TempDir(t))
		// Outside a repository v1 names files otherwise, so only commands compare.
		commands := slices.DeleteFunc(slices.Clone(requests), func(q request) bool { return q.action != "shell" })
		before := append(answers(env, requests), answers(elsewhere, commands)...)
		applyFixes(t, env)
		for n, now := range append(answers(env, requests), answers(elsewhere, commands)...) {
			if was := before[n]; now[0] != was[0] || now[1] != was[0] && now[1] != was[1] {
				t.Fatalf("seed %d: %v was %v, and is %v", seed, slices.Concat(requests, commands)[n], was, now)
			}
		}
		v2 := permission.Load(env, config.V2)
		for _, c := range changes {
			if settled++; answer(v2, request{c.agent, c.example}) != c.before.Effect {
				t.Errorf("seed %d: %v is not fixed for %s", seed, c.example, c.agent)
			}
		}
	}
	if settled < 200 {
		t.Errorf("only %d answers had changed", settled)
	}
}
