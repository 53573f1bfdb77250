//go:build live

package permission

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/testkit/livetest"
)

// An oracle is a real OpenCode, which is made to call one tool.
type oracle interface {
	call(t *testing.T, dir, agent string, call livetest.Call) outcome
}

// An outcome has no effect if OpenCode refused the config.
type outcome struct {
	effect Effect
	asked  []string // The resources of the first question.
	failed bool     // The call failed, and not for want of permission.
}

// echoModel makes the call that the prompt spells out.
func echoModel(t *testing.T) string {
	return "OPENCODE_CONFIG_CONTENT=" + livetest.NewModel(t, func(request livetest.Request) livetest.Reply {
		for _, message := range request.Messages {
			var call livetest.Call
			if message.Role == "user" && !request.HasRole("tool") &&
				json.NewDecoder(strings.NewReader(message.Text)).Decode(&call) == nil {
				return livetest.Reply{Calls: []livetest.Call{call}}
			}
		}
		return livetest.Reply{Text: "done"}
	}).OpenCodeConfig()
}

func toolCall(version config.Version, dir, action, resource string) livetest.Call {
	name, key := "shell", "path"
	if version == config.V1 {
		name, key = "bash", "filePath"
	}
	switch action {
	case "read":
		return livetest.Call{Name: "read", Arguments: map[string]any{key: filepath.Join(dir, resource)}}
	case "edit":
		return livetest.Call{
			Name: "write", Arguments: map[string]any{key: filepath.Join(dir, resource), "content": "new"},
		}
	}
	return livetest.Call{Name: name, Arguments: map[string]any{"command": resource, "description": "Runs a test"}}
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

type oracleV2 struct{ *livetest.Server }

func (o oracleV2) call(t *testing.T, dir, agent string, call livetest.Call) (result outcome) {
	fields := map[string]any{"title": "t"}
	if agent != "" {
		fields["agent"] = agent
	}
	session := "session/" + o.NewSession(t, dir, fields)
	o.Post(t, session+"/prompt", map[string]any{"text": encode(call)}, nil)
	o.Until(t, "the call's outcome", func() bool {
		var asks struct {
			Data []struct{ Resources []string }
		}
		if o.Get(t, session+"/permission", &asks); len(asks.Data) > 0 {
			result = outcome{effect: Ask, asked: asks.Data[0].Resources}
			return true
		}
		var messages json.RawMessage
		o.Get(t, session+"/message", &messages)
		switch text := string(messages); {
		case strings.Contains(text, `"status":"completed"`):
			result.effect = Allow
		case strings.Contains(text, `"status":"error"`):
			result = outcome{effect: Deny, failed: strings.Contains(text, "scanner")}
		}
		return result.effect != ""
	})
	return result
}

// compareRows runs the rows that need no server of their own on a shared one.
func compareRows(t *testing.T, version config.Version, start func(*testing.T, row, string) oracle) {
	shared := start(t, row{}, livetest.TempDir(t))
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			top, server := livetest.TempDir(t), shared
			env := r.build(t, livetest.Home(t), top)
			livetest.Run(t, env, "git", "init", "-q", filepath.Join(top, "repo"))
			if r.vars != nil || strings.Contains(encode(r.files)+r.resource, "home/") {
				server = start(t, r, top)
			}
			want := server.call(t, env.Dir, r.agent, toolCall(version, env.Dir, r.action, r.resource)).effect
			if got := r.decide(t, env, version); got != want {
				t.Errorf("lore says %q, and OpenCode %q", got, want)
			}
		})
	}
}

// compareSplits has every command asked about, so none runs.
func compareSplits(t *testing.T, version config.Version, server oracle) {
	dir := livetest.TempDir(t)
	write(t, filepath.Join(dir, "opencode.json"), `{"permission": {"bash": "ask", "external_directory": "allow"}}`)
	for _, c := range shellCases {
		want := c.v2
		if version == config.V1 && c.v1 != "=" {
			want = c.v1
		}
		if want == "?" {
			continue
		}
		got := server.call(t, dir, "", toolCall(version, dir, "shell", c.line))
		if got.failed {
			got.asked = []string{"error"}
		}
		if sorted(got.asked) != sorted(strings.Split(want, " ¦ ")) {
			t.Errorf("OpenCode splits %q into %q, and lore into %q", c.line, got.asked, want)
		}
	}
}

// environment is for a server. Without a catalogue of models, it loads a project several times faster.
func (r row) environment(t *testing.T, top string) host.Env {
	catalogue := filepath.Join(top, "models.json")
	write(t, catalogue, "{}")
	return r.build(t, livetest.Home(t), top).With(echoModel(t), "OPENCODE_MODELS_PATH="+catalogue)
}

func startV2(t *testing.T, r row, top string) oracle {
	return oracleV2{livetest.Serve(t, r.environment(t, top))}
}

func TestLiveRowsV2(t *testing.T) { compareRows(t, config.V2, startV2) }

func TestLiveSplitV2(t *testing.T) {
	compareSplits(t, config.V2, startV2(t, row{}, livetest.TempDir(t)))
}

// TestLiveRandomRules runs the lore command on rule sets in both syntaxes, spread over every layer of a project.
func TestLiveRandomRules(t *testing.T) {
	env := livetest.Home(t)
	server, lore := livetest.Serve(t, env), livetest.Lore(t)
	seen := map[Effect]int{}
	for seed := range uint64(20) {
		random := generator{rand.New(rand.NewPCG(seed, 6))}
		dir := filepath.Join(livetest.TempDir(t), "repo")
		files := map[string]string{
			"../opencode.json": random.config(), "opencode.jsonc": random.config(),
			".opencode/opencode.json":   random.config(),
			".opencode/agent/review.md": "---\npermission: " + random.permission() + "\n---\nReview.",
		}
		for path, text := range files {
			write(t, filepath.Join(dir, path), text)
		}
		for _, agent := range []string{"build", "review", random.pick("plan", "explore", "general")} {
			session := server.NewSession(t, dir, map[string]any{"agent": agent})
			for range 8 {
				action, resource := random.request()
				var answer struct{ Data struct{ Effect Effect } }
				server.Post(t, "session/"+session+"/permission",
					map[string]any{"action": action, "resources": []string{resource}}, &answer)
				seen[answer.Data.Effect]++
				out, _, code := livetest.Try(t, livetest.In(env, dir), lore, "permission",
					"--agent", agent, "--expect", string(answer.Data.Effect), action, resource)
				if code != 0 {
					t.Errorf("seed %d: OpenCode says %s, and lore:\n%s%q", seed, answer.Data.Effect, out, files)
				}
			}
		}
	}
	if t.Log(seen); min(seen[Allow], seen[Ask], seen[Deny]) < 50 {
		t.Error("the rule sets are too one-sided to tell much")
	}
}

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) some(most int, one func() string) string {
	parts := make([]string, g.IntN(most+1))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, ", ")
}

func (g generator) action() string {
	return g.pick("*", "bash", "shell", "shell", "edit", "write",
		"patch", "read", "task", "subagent", "ba*", "s*", "?ead", "skill")
}

func (g generator) pattern() string {
	return g.pick("*", "*", "git *", "git push *", "git push", "* --force", "src/*",
		"*.go", "**/*.go", "src/?.go", "*.env", "42", `src\\*`, "[ab].go", "gen*")
}

func (g generator) effect() string {
	if g.IntN(30) == 0 {
		return "never"
	}
	return g.pick("allow", "ask", "deny")
}

func (g generator) request() (action, resource string) {
	if action = g.pick("shell", "shell", "edit", "read", "subagent", "skill"); action == "shell" {
		return action, g.pick("git push", "git push origin --force", "git status", "git", "make", "42")
	}
	return action, g.pick("src/a.go", "src/deep/b.go", "a.go", ".env", "api/.env.example", "42", "general", "browser")
}

func (g generator) permission() string {
	return "{" + g.some(3, func() string {
		if g.IntN(3) == 0 {
			return fmt.Sprintf(`"%s": "%s"`, g.action(), g.effect())
		}
		return fmt.Sprintf(`"%s": {%s}`,
			g.action(), g.some(4, func() string { return fmt.Sprintf(`"%s": "%s"`, g.pattern(), g.effect()) }))
	}) + "}"
}

func (g generator) rules(v1, v2 bool) string {
	return g.some(3, func() string {
		switch kind := g.IntN(3); {
		case !v1 || v2 && kind == 0:
			return `"permissions": [` + g.some(4, func() string {
				return fmt.Sprintf(`{"action": "%s", "resource": "%s", "effect": "%s"}`,
					g.action(), g.pattern(), g.effect())
			}) + "]"
		case kind == 1:
			return `"tools": {` + g.some(2,
				func() string { return fmt.Sprintf(`"%s": %s`, g.action(), g.pick("true", "false")) }) + "}"
		}
		return `"permission": ` + g.permission()
	})
}

func (g generator) config() string {
	policies := g.some(1, func() string {
		return fmt.Sprintf(`{"action": "tool.use", "resource": "%s:%s", "effect": "%s"}`,
			g.action(), g.pattern(), g.pick("allow", "deny"))
	})
	return fmt.Sprintf(`{"agent": {"%s": {%s}}, "agents": {"%s": {%s}}, "policies": [%s], %s}`,
		g.pick("build", "review", "plan"), g.rules(true, false),
		g.pick("review", "explore"), g.rules(false, true), policies, g.rules(true, true))
}
