package permission

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// The cases were recorded from OpenCode 2.2.5.
func TestRecordedCases(t *testing.T) {
	data, err := os.ReadFile("../../../fixtures/upgrade/permission-cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct{ Name, Config, Agent, Action, Resource, Effect string }
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		env := host.Env{Dir: t.TempDir(), Home: "/home/dev"}
		write(t, filepath.Join(env.Dir, "opencode.jsonc"), c.Config)
		rules := Load(env, config.V2)
		if c.Agent == "" {
			c.Agent = rules.Default
		}
		if got, err := rules.Decide(c.Agent, c.Action, c.Resource); err != nil || string(got.Effect) != c.Effect {
			t.Errorf("%s: got %s, %v; want %s", c.Name, got.Effect, err, c.Effect)
		}
	}
}

// A row is a setup on which the two versions differ or might. Its files lie in a folder that holds the home and a
// repository, "repo". The live tests put each row to the real programs.
type row struct {
	name             string
	files            map[string]string
	vars             []string // $TOP is the folder.
	start, agent     string
	action, resource string
	v1, v2           Effect // A v1 of "" refuses the config.
}

const (
	global  = "home/.config/opencode/opencode.json"
	project = "repo/opencode.json"
)

func rulesIn(path, permission string) map[string]string {
	return map[string]string{path: `{"permission": ` + permission + `}`}
}

var rows = []row{
	{name: "maps merge and lists append", files: map[string]string{
		project:                        `{"permission": {"bash": {"*": "allow", "git push *": "deny"}}}`,
		"repo/.opencode/opencode.json": `{"permission": {"bash": {"*": "ask"}}}`,
	}, action: "shell", resource: "git push origin main", v1: Deny, v2: Ask},
	{name: "path rule from a subfolder", files: rulesIn(project, `{"edit": {"src/*": "deny"}}`),
		start: "src", action: "edit", resource: "a.txt", v1: Deny, v2: Allow},
	{
		name: "write", files: rulesIn(project, `{"write": "deny"}`),
		action: "edit", resource: "a.txt", v1: Allow, v2: Deny,
	},
	{
		name: "patch", files: rulesIn(project, `{"edit": "deny", "patch": "allow"}`),
		action: "edit", resource: "a.txt", v1: Deny, v2: Allow,
	},
	{
		name: "wildcard action", files: rulesIn(project, `{"ba*": "deny"}`),
		action: "shell", resource: "true", v1: Deny, v2: Allow,
	},
	{
		name: "shadowed deny", files: rulesIn(project, `{"bash": {"true *": "deny", "*": "ask"}}`),
		action: "shell", resource: "true", v1: Ask, v2: Ask,
	},
	{
		name: "broad allow and .env", files: rulesIn(project, `"allow"`),
		action: "read", resource: ".env", v1: Allow, v2: Allow,
	},
	{
		name: "syntax error", files: map[string]string{project: `{"permission": {"bash": "deny"}`},
		action: "shell", resource: "true", v2: Allow,
	},
	{name: "bad effect", files: rulesIn(project, `{"bash": "never"}`), action: "shell", resource: "true", v2: Allow},
	{
		name: "going back", files: map[string]string{project: `{"permissions": []}`},
		action: "shell", resource: "true", v2: Allow,
	},
	{name: "outside file", action: "read", resource: "../outside/a.txt", v1: Ask, v2: Allow},
	{name: "outside file with a rule", files: rulesIn(project, `{"external_directory": "ask"}`),
		action: "read", resource: "../outside/a.txt", v1: Ask, v2: Ask},
	{name: "outside argument", files: rulesIn(project, `{"external_directory": "deny"}`),
		action: "shell", resource: "cat ../outside/a.txt", v1: Deny, v2: Allow},
	{
		name: "cd outside", files: rulesIn(project, `{"external_directory": "ask"}`),
		action: "shell", resource: "cd ../outside", v1: Ask, v2: Ask,
	},
	{
		name:   "rule on the home folder",
		files:  rulesIn(project, `{"external_directory": "allow", "read": {"~/notes/*": "deny"}}`),
		action: "read", resource: "../home/notes/a.txt", v1: Allow, v2: Deny,
	},
	{
		name: "tool switched off", files: rulesIn(project, `{"bash": "deny"}`),
		action: "shell", resource: "cd src", v1: Deny, v2: Deny,
	},
	{
		name: "above the repository", files: rulesIn("opencode.json", `{"bash": "ask"}`),
		action: "shell", resource: "true", v1: Allow, v2: Ask,
	},
	{name: "mixed front matter", files: map[string]string{
		"repo/.opencode/agent/review.md": "---\ndisabled: false\npermission:\n  bash: deny\n---\nReview.",
	}, agent: "review", action: "shell", resource: "true", v1: Deny, v2: Allow},
	{name: "Markdown after JSON", files: map[string]string{
		"repo/.opencode/opencode.json": `{"default_agent": "review", "agent": {"review": {"permission": ` +
			`{"bash": "deny"}}}}`,
		"repo/.opencode/agents/review.md": "\uFEFF---\r\npermission:\r\n  bash: ask\r\n---\r\nReview.",
	}, action: "shell", resource: "true", v1: Ask, v2: Ask},
	{name: "colon in front matter", files: map[string]string{
		"repo/.opencode/agents/review.md": "---\r\ndescription: Use when: asked\r\npermission:\r\n  bash: " +
			"ask\r\n---\r\nReview.",
	}, agent: "review", action: "shell", resource: "true", v1: Ask, v2: Ask},

	{
		name: "variable", vars: []string{`OPENCODE_PERMISSION={"bash": "deny"}`},
		action: "shell", resource: "true", v1: Deny, v2: Allow,
	},
	{
		name: "config.json", files: rulesIn("home/.config/opencode/config.json", `{"bash": "deny"}`),
		action: "shell", resource: "true", v1: Deny, v2: Allow,
	},
	{
		name: "config folder", files: rulesIn(global, `{"bash": "deny"}`),
		vars:   []string{"OPENCODE_CONFIG_DIR=$TOP/outside"},
		action: "shell", resource: "true", v1: Deny, v2: Allow,
	},
	{name: "global policy", files: map[string]string{
		global:  `{"policies": [{"action": "tool.use", "resource": "shell:true *", "effect": "deny"}]}`,
		project: `{"policies": [{"action": "tool.use", "resource": "shell:*", "effect": "allow"}]}`,
	}, action: "shell", resource: "true", v1: Allow, v2: Deny},
}

// build writes the row's files below top, and returns base as seen from there.
func (r row) build(t *testing.T, base host.Env, top string) host.Env {
	t.Helper()
	for _, path := range []string{"repo/.env", "repo/src/b.txt", "outside/a.txt", "home/notes/a.txt"} {
		write(t, filepath.Join(top, path), "text\n")
	}
	for path, text := range r.files {
		write(t, filepath.Join(top, path), text)
	}
	base.Dir, base.Home = filepath.Join(top, "repo", r.start), filepath.Join(top, "home")
	for _, entry := range r.vars {
		base = base.With(strings.ReplaceAll(entry, "$TOP", top))
	}
	return base.With("HOME="+base.Home, "PWD="+base.Dir)
}

func (r row) decide(t *testing.T, env host.Env, version config.Version) Effect {
	t.Helper()
	rules := Load(env, version)
	if version == config.V1 && len(rules.Problems) > 0 {
		return ""
	}
	if r.agent == "" {
		r.agent = rules.Default
	}
	decision, err := rules.Decide(r.agent, r.action, r.resource)
	if err != nil {
		t.Fatal(err)
	}
	return decision.Effect
}

func TestRows(t *testing.T) {
	for _, r := range rows {
		top := t.TempDir()
		for _, name := range []string{"HEAD", "objects/pack", "refs/heads"} {
			write(t, filepath.Join(top, "repo", ".git", name), "")
		}
		env := r.build(t, host.Env{}, top)
		if v1, v2 := r.decide(t, env, config.V1), r.decide(t, env, config.V2); v1 != r.v1 || v2 != r.v2 {
			t.Errorf("%s: got %q in v1 and %q in v2, want %q and %q", r.name, v1, v2, r.v1, r.v2)
		}
	}
}

func BenchmarkMatch(b *testing.B) {
	const line = "git push origin main --force"
	baseline := regexp.MustCompile(`(?s)^git .* --force( .*)?$`)
	b.Run("Match", func(b *testing.B) {
		for b.Loop() {
			Match("git * --force *", line)
		}
	})
	b.Run("compiled regexp", func(b *testing.B) {
		for b.Loop() {
			baseline.MatchString(line)
		}
	})
}

func TestMatchAgreesWithARegularExpression(t *testing.T) {
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("ab *?/\\.[é\n")), 0, 7, -1)
	for seed := range 5000 {
		pattern, value := texts.Example(seed), texts.Example(-seed-1)
		source := strings.NewReplacer(`\*`, ".*", `\?`,
			".").Replace(regexp.QuoteMeta(strings.ReplaceAll(pattern, `\`, "/")))
		if bare, ok := strings.CutSuffix(source, " .*"); ok {
			source = bare + "( .*)?"
		}
		want := regexp.MustCompile("(?s)^" + source + "$").MatchString(strings.ReplaceAll(value, `\`, "/"))
		if Match(pattern, value) != want {
			t.Fatalf("Match(%q, %q) is not %v", pattern, value, want)
		}
	}
}
