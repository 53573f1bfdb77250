//go:build live

package permission

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/testkit/livetest"
)

// TestLiveFixesRestoreV1sAnswers has v1 decide some requests, and v2 the same before and after "upgrade check --fix".
func TestLiveFixesRestoreV1sAnswers(t *testing.T) {
	v1, v2 := startV1(t, row{}, livetest.TempDir(t)), startV2(t, row{}, livetest.TempDir(t))
	for name, c := range map[string]struct {
		outer, inner, agent string
		requests            []string
	}{
		"a later file's broad rule": {
			outer:    `{"bash": {"*": "allow", "git push *": "deny", "git push --dry-run *": "allow"}}`,
			inner:    `{"bash": {"*": "ask"}}`,
			requests: []string{"shell git push origin main", "shell git push --dry-run"},
		},
		"a map that replaces a word": {
			outer: `{"bash": "deny"}`, inner: `{"bash": {"git *": "ask"}}`,
			requests: []string{"shell true", "shell git status"},
		},
		"an action that v1 ignores": {
			outer: `{"edit": "deny", "patch": "allow"}`, inner: "{}", requests: []string{"edit notes.txt"},
		},
		"a wildcard action": {outer: `{"ba*": "ask"}`, inner: "{}", requests: []string{"shell true"}},
		"an agent": {
			outer: "{}", inner: "{}", agent: "\n  edit: ask\n  write: deny", requests: []string{"edit notes.txt"},
		},
		"a path outside": {outer: `{"bash": "ask"}`, inner: "{}", requests: []string{"edit ../outside.txt"}},
	} {
		t.Run(name, func(t *testing.T) {
			answers := func(server oracle, version config.Version, steps ...string) (effects []Effect) {
				env := livetest.Home(t) // A server reads a folder's config once.
				livetest.Run(t, env, "git", "init", "-q")
				write(t, filepath.Join(env.Dir, "opencode.json"), `{"permission": `+c.outer+"}")
				write(t, filepath.Join(env.Dir, ".opencode/opencode.json"), `{"permission": `+c.inner+"}")
				if c.agent != "" {
					write(t, filepath.Join(env.Dir, ".opencode/agent/build.md"),
						"---\npermission:"+c.agent+"\n---\nGo.")
				}
				for _, step := range steps {
					livetest.Run(t, env, livetest.Lore(t), strings.Fields("upgrade "+step)...)
				}
				for _, request := range c.requests {
					action, resource, _ := strings.Cut(request, " ")
					call := toolCall(version, env.Dir, action, resource)
					effects = append(effects, server.call(t, env.Dir, "", call).effect)
				}
				return effects
			}
			const fix, convert = "check --fix --apply", "convert . --apply"
			want := answers(v1, config.V1)
			if slices.Equal(answers(v2, config.V2), want) {
				t.Errorf("v2 says %v without a fix too", want)
			}
			for what, got := range map[string][]Effect{
				"v1, fixed": answers(v1, config.V1, fix), "v2, fixed": answers(v2, config.V2, fix),
				"v2, converted and then fixed": answers(v2, config.V2, convert, fix),
			} {
				if !slices.Equal(got, want) {
					t.Errorf("%s, says %v; v1 said %v", what, got, want)
				}
			}
		})
	}
}
