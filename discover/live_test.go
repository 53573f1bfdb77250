//go:build live

package discover_test

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/testkit/livetest"
)

// enter returns a scratch environment that has the scenario's home and location.
func (s scenario) enter(t *testing.T, root string) host.Env {
	t.Helper()
	env := livetest.In(livetest.Home(t), filepath.Join(root, s.Location))
	env.Home = filepath.Join(root, s.Home)
	return env.With("HOME=" + env.Home).With(s.vars(root)...)
}

func TestLiveOpenCodeLoadsWhatLoreSays(t *testing.T) {
	for _, version := range []struct{ agent, program, flag, argument string }{
		{"opencode", livetest.OpenCode(t), "--standalone", "path"},
		{"opencode-v1", livetest.OpenCodeV1(t), "--pure", "filePath"},
	} {
		for seed := range seeds(4) {
			s, random := randomTree(seed, "AGENTS.md", "CLAUDE.md", "CONTEXT.md", "style.md")
			s.write([]string{"home/.config/opencode/AGENTS.md", "home/.claude/CLAUDE.md"}[random.IntN(2)], "")
			s.Files[s.Git[0]+[]string{"/opencode.json", "/.opencode/opencode.jsonc",
				"/a/opencode.json"}[random.IntN(3)]] =
				`{"instructions": ["style.md", "a2/*/AGENTS.md", "missing.md", "~/style.md"]}`
			t.Run(version.agent+"/"+s.Name, func(t *testing.T) {
				t.Parallel()
				root := s.build(t)
				want := s.chain(t, root, version.agent)
				model := livetest.NewModel(t, nil)
				model.Script(livetest.Reply{
					Calls: []livetest.Call{
						{Name: "read", Arguments: map[string]any{version.argument: s.target(root)}},
					},
				})
				env := s.enter(t, root).With("OPENCODE_CONFIG_CONTENT=" + model.OpenCodeConfig())
				livetest.Run(t, env, version.program, "run", version.flag, "--auto", "--title", "t", "-m",
					livetest.ModelName, "go")

				requests := model.Requests()
				if len(requests) != 2 {
					t.Fatalf("got %d requests, want one before the read and one after", len(requests))
				}
				var got []string
				for _, message := range requests[1].Messages {
					got = append(
						got,
						captures(`(?m)^Instructions from: `+regexp.QuoteMeta(root)+`/(.*)$`, message.Text)...)
				}
				if !slices.Equal(got, want) {
					t.Errorf("in %s, reading %s\nOpenCode %q\n    lore %q", s.Location, s.Target, got, want)
				}
			})
		}
	}
}

// A liveAgent is a CLI that can be pointed at a mock.
type liveAgent struct {
	name, pkg string
	names     []string // What to scatter.
	prepare   func(s scenario, url string) (vars, args []string)
}

func liveAgents() []liveAgent {
	return []liveAgent{
		{
			"codex",
			"@openai/codex@0.177.3",
			[]string{"AGENTS.md", "AGENTS.override.md", "TEAM.md"},
			func(s scenario, url string) ([]string, []string) {
				s.write("home/.codex/AGENTS.md", "")
				s.Files["home/.codex/config.toml"] = fmt.Sprintf(
					"model = 'm'\nmodel_provider = 'mock'\nproject_doc_max_bytes = 70\n"+
						"project_doc_fallback_filenames = ['TEAM.md']\n[model_providers.mock]\nname = "+
						"'mock'\nbase_url = '%s/v1'\n",
					url,
				)
				return nil, []string{"exec", "go"}
			},
		},
		{"claude", "@anthropic-ai/claude-code@2.1.358", []string{"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"},
			func(s scenario, url string) ([]string, []string) {
				s.write("home/.claude/CLAUDE.md", "")
				return []string{
						"ANTHROPIC_BASE_URL=" + url,
						"ANTHROPIC_API_KEY=x",
						"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
					},
					[]string{
						"-p", "go",
					}
			}},
		{
			"gemini",
			"@google/gemini-cli@0.72.0",
			[]string{"GEMINI.md", "AGENTS.md"},
			func(s scenario, url string) ([]string, []string) {
				s.write("home/.gemini/GEMINI.md", "")
				s.writeIncludes()
				s.Files["home/.gemini/settings.json"] = `{"context": {"fileName": "AGENTS.md"}, "privacy": {"usageStatisticsEnabled": false},
				"security": {"auth": {"selectedType": "gemini-api-key"}}}`
				return []string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=x", "GEMINI_CLI_TRUST_WORKSPACE=true"},
					[]string{"-m", "gemini-2.5-flash", "-p", "go"}
			},
		},
		{
			"pi",
			"@earendil-works/pi-coding-agent@1.10.0",
			[]string{"AGENTS.override.md", "AGENTS.md", "CLAUDE.md"},
			func(s scenario, url string) ([]string, []string) {
				s.write("home/.pi/agent/AGENTS.md", "")
				s.write("home/.pi/agent/APPEND_SYSTEM.md", "")
				s.Files["home/.pi/agent/models.json"] = fmt.Sprintf(
					`{"providers": {"mock": {"baseUrl": "%s/v1", "api": "openai-completions", "apiKey": "x", "models": [{"id": "m"}]}}}`,
					url,
				)
				return []string{"PI_OFFLINE=1"}, []string{"--approve", "--model", "mock/m", "-p", "go"}
			},
		},
	}
}

// writeIncludes gives the location a GEMINI.md with a cycle, a mention in code, and includes past the limit.
func (s scenario) writeIncludes() {
	s.write(s.Location+"/GEMINI.md", "\n@./i1.md and `@./code.md`\n")
	s.write(s.Location+"/code.md", "")
	for i := 1; i < 8; i++ {
		s.write(fmt.Sprintf("%s/i%d.md", s.Location, i), fmt.Sprintf("\n@./i%d.md @./i1.md\n", i+1))
	}
}

func TestLiveOtherAgentsStartWithWhatLoreSays(t *testing.T) {
	for _, agent := range liveAgents() {
		for seed := range seeds(2) {
			t.Run(fmt.Sprint(agent.name, "/seed", seed), func(t *testing.T) {
				t.Parallel()
				program := livetest.Bin(t, agent.pkg, agent.name)
				url, longest := newRecorder(t)
				s, _ := randomTree(seed, agent.names...)
				vars, args := agent.prepare(s, url)
				root := s.build(t)

				chain, err := s.open(t, root, agent.name).Chain(t.Context(), "")
				check(t, err)
				var want []string
				for _, entry := range chain.Files {
					text, err := host.ReadFile(entry.Path, 1<<20)
					check(t, err)
					want = append(want, marks(string(text[:entry.Sent]))...)
				}

				// As its proxy, the recorder also turns away whatever the agent would send elsewhere.
				env := livetest.WithNode(t, s.enter(t, root)).With(
					vars...).With(
					"HTTPS_PROXY="+url,
					"NO_PROXY=127.0.0.1",
				)
				stdout, stderr, _ := livetest.Try(t, env, program, args...)
				if got := marks(longest()); len(got) == 0 || !slices.Equal(got, want) {
					t.Errorf("in %s\nagent %q\n lore %q\n%s%s", s.Location, got, want, stdout, stderr)
				}
			})
		}
	}
}

// newRecorder starts a model that refuses every request, since only the prompt matters, and keeps the longest.
func newRecorder(t *testing.T) (url string, longest func() string) {
	var mutex sync.Mutex
	var kept []byte
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mutex.Lock()
		defer mutex.Unlock()
		if len(body) > len(kept) {
			kept = body
		}
		http.Error(w, `{"error": {"message": "recorded"}}`, http.StatusBadRequest)
	}))
	t.Cleanup(server.Close)
	return server.URL, func() string {
		mutex.Lock()
		defer mutex.Unlock()
		// The model reads Gemini's system prompt first, though the JSON has it last.
		messages, system, _ := strings.Cut(string(kept), `"systemInstruction"`)
		return system + messages
	}
}

func marks(text string) []string { return captures(`\[\[\[([^\[\]]+)\]\]\]`, text) }

func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, strings.TrimSpace(match[1]))
	}
	return found
}

// seeds returns how many trees to try: the given number, or -seeds.
func seeds(usual uint64) uint64 { return cmp.Or(*seedCount, usual) }

var seedCount = flag.Uint64("seeds", 0, "how many random trees each live agent is tried on")
