//go:build live

package upgrade

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/permission"
	"github.com/lore/lore/internal/testkit/livetest"
)

func TestLiveOnlyV1HasTheListedCommandsAndFlags(t *testing.T) {
	for program, wanted := range map[string]bool{livetest.OpenCodeV1(t): true, livetest.OpenCode(t): false} {
		env, helps := livetest.Home(t), map[string]string{}
		for _, table := range []map[string]string{interfaceV1().Commands, interfaceV1().Flags} {
			for call := range table {
				words := strings.Fields(call)
				parent := strings.Join(words[:len(words)-1], " ")
				if helps[parent] == "" {
					stdout, stderr, _ := livetest.Try(t, env, program, strings.Fields(parent+" --help")...)
					helps[parent] = stdout + stderr
				}
				listed := regexp.MustCompile(`(?m)^ +(-\w, |opencode ` + parent + ` ?)?` + words[len(words)-1] + `[ ,]`)
				if listed.MatchString(helps[parent]) != wanted {
					t.Errorf("%s lists %q: %v", program, call, !wanted)
				}
			}
		}
	}
}

func TestLiveV2AnswersV1sRoutesWithItsWebPage(t *testing.T) {
	server := livetest.Serve(t, livetest.Home(t))
	for _, route := range interfaceV1().Routes {
		response, err := (&http.Client{Timeout: time.Minute}).Get(server.URL + "/" + route)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if kind := response.Header.Get("Content-Type"); response.StatusCode != http.StatusOK || kind != "text/html" {
			t.Errorf("/%s: %s, %s", route, response.Status, kind)
		}
	}
}

func TestLiveAPluginGetsTheEventsOfOtherProjects(t *testing.T) {
	env, other := livetest.Home(t), livetest.TempDir(t)
	log := filepath.Join(env.Home, "events")
	livetest.WriteFile(t, filepath.Join(env.Dir, ".opencode/plugins/p.js"), `import { appendFileSync } from "node:fs"
		export default { id: "p", setup(ctx) { void (async () => {
			for await (const event of ctx.event.subscribe()) {
				appendFileSync("`+log+`", ctx.location.directory + " got " + event.location?.directory + "\n")
			}
		})() } }`)
	server := livetest.Serve(t, env)
	server.Load(t, env.Dir)
	server.Until(t, "an event of the other project", func() bool {
		server.NewSession(t, other, nil)
		text, _ := os.ReadFile(log) // The first event makes it.
		return strings.Contains(string(text), env.Dir+" got "+other)
	})
}

func TestLiveBrokenFrontMatterLoadsAsLoreSays(t *testing.T) {
	env := livetest.Home(t)
	agents := map[string]string{
		"twice": "---\nmode: all\nmode: all\npermission:\n  bash: deny\n---\nGo.\n",
		"colon": "---\ndescription: Use when: asked\nmode: all\nmode: all\n---\nGo.\n",
		"crlf":  "---\r\nmode: all\r\nmode: all\r\n---\r\nGo.\r\n",
		"cr":    "---\rpermission:\r  bash: deny\r---\rGo.\r",
		"mixed": "---\npermission:\r  bash: deny\n---\nGo.\n",
	}
	for name, text := range agents {
		livetest.WriteFile(t, filepath.Join(env.Dir, ".opencode/agent", name+".md"), text)
	}
	var v1 struct {
		Agent map[string]*struct{ Permission map[string]string }
	}
	var v2 []struct {
		ID          string
		Permissions []struct{ Action string }
	}
	decode := func(text string, into any) {
		if err := json.Unmarshal([]byte(text), into); err != nil {
			t.Fatal(err, text)
		}
	}
	own := env.With("XDG_DATA_HOME=" + livetest.TempDir(t)) // Neither version opens the other's new database.
	decode(livetest.Run(t, own, livetest.OpenCodeV1(t), "debug", "config", "--pure"), &v1)
	decode(livetest.Run(t, env, livetest.OpenCode(t), "debug", "agents", "--standalone"), &v2)
	loaded := map[config.Version]map[string]int{config.V1: {}, config.V2: {}} // Each agent's own rules, plus 1.
	for name, agent := range v1.Agent {
		loaded[config.V1][name] = 1 + len(agent.Permission)
	}
	for _, agent := range v2 {
		loaded[config.V2][agent.ID] = 1 + strings.Count(fmt.Sprint(agent.Permissions), "shell")
	}
	for version, want := range loaded {
		rules := permission.Load(env, version)
		for name := range agents {
			got := 0
			if agent := rules.Agent(name); agent != nil {
				got = 1 + len(ownRules(agent))
			}
			if got != want[name] {
				t.Errorf("v%d, %s: lore counts %d, and OpenCode %d", version, name, got, want[name])
			}
		}
	}
}

func TestLiveTheFixRestoresTodowrite(t *testing.T) {
	model := livetest.NewModel(t, nil)
	env := livetest.Home(t).With("OPENCODE_CONFIG_CONTENT=" + model.OpenCodeConfig())
	livetest.WriteFile(t, filepath.Join(env.Dir, "opencode.json"), `{"permission": {"todowrite": "allow"}}`)
	livetest.Run(t, env, livetest.Lore(t), "upgrade", "check", "--fix", "--apply")
	livetest.Run(t, env.With("XDG_DATA_HOME="+livetest.TempDir(t)), livetest.OpenCodeV1(t), "debug", "config", "--pure")
	server := livetest.Serve(t, env)
	server.Prompt(t, server.NewSession(t, env.Dir, map[string]any{"title": "t"}), "go")
	if tools := model.Requests()[0].Tools; !slices.Contains(tools, "todowrite") {
		t.Errorf("v2 offers %v", tools)
	}
}
