//go:build live

package discover_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
)

// shelved returns a project that has a sound skill in every folder that some agent reads, and irregular ones in the
// two folders that most agents share. Each skill's name starts with "zq", which no agent's own prompt has.
func shelved() scenario {
	s := scenario{
		Name: "skills", Home: "home", Location: "home/repo", Git: []string{"home/repo"}, Files: map[string]string{},
	}
	add := func(folder, front string) {
		name := fmt.Sprintf("zq%03d", len(s.Files))
		s.Files[folder+"/"+name+"/SKILL.md"] = fmt.Sprintf("---\nname: %s\n%s---\n\nFollow the steps.\n", name, front)
	}
	const described = "description: Does a thing.\n"
	for _, folder := range []string{".agents", ".claude", ".codex", ".gemini", ".opencode", ".pi", ".cursor"} {
		add("home/repo/"+folder+"/skills", described)
	}
	for _, folder := range []string{".agents", ".claude", ".codex", ".gemini", ".config/opencode", ".pi/agent"} {
		add("home/"+folder+"/skills", described)
	}
	for _, folder := range []string{"home/repo/.agents/skills", "home/repo/.claude/skills"} {
		add(folder, "")
		add(folder, "description: Use when: it rains.\n")
		add(folder, described+"disable-model-invocation: true\n")
		add(folder+"/group", described)
	}
	return s
}

func TestLiveAgentsAreOfferedTheSkillsThatLoreSays(t *testing.T) {
	openCode := func(flag string) func(scenario, string) ([]string, []string) {
		return func(_ scenario, url string) ([]string, []string) {
			config := fmt.Sprintf(`{"provider": {"mock": {"npm": "@ai-sdk/openai-compatible",
				"options": {"baseURL": "%s/v1", "apiKey": "x"}, "models": {"m": {}}}}}`, url)
			return []string{
					"OPENCODE_CONFIG_CONTENT=" + config,
				}, []string{
					"run", flag, "--title", "t", "-m", "mock/m", "go",
				}
		}
	}
	programs := map[string]func(testing.TB) string{"opencode": livetest.OpenCode, "opencode-v1": livetest.OpenCodeV1}
	for _, agent := range append(liveAgents(),
		liveAgent{name: "opencode", prepare: openCode("--standalone")},
		liveAgent{name: "opencode-v1", prepare: openCode("--pure")},
	) {
		t.Run(agent.name, func(t *testing.T) {
			t.Parallel()
			program, ok := programs[agent.name]
			if !ok {
				program = func(tb testing.TB) string { return livetest.Bin(tb, agent.pkg, agent.name) }
			}
			url, longest := newRecorder(t)
			s := shelved()
			vars, args := agent.prepare(s, url)
			root := s.build(t)

			chain, err := s.open(t, root, agent.name).Chain(t.Context(), "")
			check(t, err)
			var want []string
			for _, offer := range chain.Offered {
				if offer.Tokens > 0 {
					want = append(want, offer.Name)
				}
			}
			env := livetest.WithNode(t, s.enter(t, root)).With(vars...).With("HTTPS_PROXY="+url, "NO_PROXY=127.0.0.1")
			stdout, stderr, _ := livetest.Try(t, env, program(t), args...)
			prompt, _, _ := strings.Cut(longest(), "Directory Structure") // Gemini CLI goes on to list every folder.
			got := captures(`(zq\d{3})`, prompt)
			slices.Sort(got)
			slices.Sort(want)
			if got = slices.Compact(got); len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("agent %q\n lore %q\n%s%s", got, want, stdout, stderr)
			}
		})
	}
}
