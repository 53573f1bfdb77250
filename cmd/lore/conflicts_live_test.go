//go:build live

package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/testkit/livetest"
)

// gateTools returns the folder that holds pre-commit, actionlint and shellcheck.
func gateTools(t *testing.T) string {
	t.Helper()
	dir := livetest.Install(t, "gate-tools", "{}", "micromamba", "create", "--yes", "--quiet", "--prefix", "./env",
		"--override-channels", "--channel", "conda-forge", "pre-commit", "actionlint", "shellcheck")
	return filepath.Join(dir, "env", "bin")
}

// conflicted returns a repository with one conflict, in an environment that builds lore from the local caches, and
// the path of lore's own checkout.
func conflicted(t *testing.T) (env host.Env, checkout string) {
	t.Helper()
	env = livetest.Home(t)
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		env = env.With(name + "=" + strings.TrimSpace(string(value)))
	}
	env = env.With("GOPROXY=off", "GOTELEMETRY=off")
	livetest.WriteFile(t, filepath.Join(env.Dir, "AGENTS.md"), "Use pnpm.\n")
	livetest.WriteFile(t, filepath.Join(env.Dir, "web", "AGENTS.md"), "Use yarn.\n")
	livetest.Run(t, env, "git", "init", "-q")
	livetest.Run(t, env, "git", "add", ".")
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return env, checkout
}

func textOf(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLivePreCommitHook(t *testing.T) {
	env, checkout := conflicted(t)
	preCommit := filepath.Join(gateTools(t), "pre-commit")
	if out, problems, code := livetest.Try(t, env, preCommit, "try-repo", checkout, "lore-check"); code != 1 ||
		!strings.Contains(out, "pnpm, then yarn") {
		t.Errorf("with a conflict: exit code %d\n%s%s", code, out, problems)
	}
	livetest.WriteFile(t, filepath.Join(env.Dir, "web", "AGENTS.md"), "Never use yarn.\n")
	livetest.Run(t, env, "git", "add", ".")
	env = livetest.OnPath(env, livetest.Lore(t))
	if out := livetest.Run(t, env, preCommit, "try-repo", checkout, "lore-conflicts-system"); !strings.Contains(
		out, "Passed",
	) {
		t.Errorf("without one:\n%s", out)
	}
}

// TestLiveActionlint points the sample workflow at a local copy of the action, so that its inputs are checked too.
func TestLiveActionlint(t *testing.T) {
	env, checkout := conflicted(t)
	tools := gateTools(t)
	workflow := strings.Replace(textOf(t, checkout, "docs/guidance-workflow.yml"), "lore/lore@main",
		"./action", 1)
	livetest.WriteFile(t, filepath.Join(env.Dir, "action", "action.yml"), textOf(t, checkout, "action.yml"))
	for input, want := range map[string]int{"since:": 0, "until:": 1} {
		livetest.WriteFile(t, filepath.Join(env.Dir, ".github", "workflows", "guidance.yml"),
			strings.Replace(workflow, "since:", input, 1))
		out, _, code := livetest.Try(t, env, filepath.Join(tools, "actionlint"), "-shellcheck",
			filepath.Join(tools, "shellcheck"))
		if code != want {
			t.Errorf("with the input %s exit code %d\n%s", input, code, out)
		}
	}
}

// runAction runs the action's scripts as a runner would, and returns the job summary too.
func runAction(t *testing.T, env host.Env, checkout string, given map[string]string) (out, summary string, code int) {
	t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	if err := yaml.Unmarshal([]byte(textOf(t, checkout, "action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	temp := livetest.TempDir(t)
	livetest.WriteFile(t, filepath.Join(temp, "summary"), "")
	env = env.With("GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
		"GITHUB_STEP_SUMMARY="+filepath.Join(temp, "summary"), "GITHUB_OUTPUT="+filepath.Join(temp, "output"))
	for _, step := range action.Runs.Steps {
		for name, value := range step.Env {
			value = strings.Trim(value, "${} ")
			env = env.With(
				name + "=" + cmp.Or(given[value], action.Inputs[strings.TrimPrefix(value, "inputs.")].Default))
		}
		stdout, stderr, exit := livetest.Try(t, env, "bash", "-eo", "pipefail", "-c", step.Run)
		if out, code = out+stdout+stderr, exit; code != 0 {
			break
		}
	}
	return out, textOf(t, temp, "summary"), code
}

func TestLiveActionBuildsAndChecksConflictsByDefault(t *testing.T) {
	env, checkout := conflicted(t)
	out, summary, code := runAction(t, env, checkout, map[string]string{"github.action_ref": "main"})
	if code != 1 || !strings.Contains(out, "::error file=web/AGENTS.md,line=1,") ||
		!strings.Contains(summary, "1 conflict") {
		t.Errorf("exit code %d\n%s%s", code, out, summary)
	}
}

func TestLiveActionTakesAReleaseOnlyWithItsChecksum(t *testing.T) {
	env, checkout := conflicted(t)
	livetest.Run(t, env, "git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "-qm", "first")
	livetest.WriteFile(t, filepath.Join(env.Dir, "AGENTS.md"), "Use pnpm.\n\nRead [the plan](plan.md).\n")

	const archive = "lore_1.2.3_linux_amd64.tar.gz"
	site := livetest.TempDir(t)
	release := filepath.Join(site, "team/lore/releases/download/v1.2.3")
	livetest.WriteFile(t, filepath.Join(release, "checksums.txt"), strings.Repeat("0", 64)+"  "+archive+"\n")
	livetest.Run(t, env, "tar", "-czf", filepath.Join(release, archive), "-C", filepath.Dir(livetest.Lore(t)), "lore")
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()
	env = env.With("GITHUB_SERVER_URL="+server.URL, "GOMODCACHE="+site) // So that a build would fail.
	given := map[string]string{
		"github.action_repository": "team/lore", "github.action_ref": "v1.2.3", "inputs.full": "true",
		"inputs.since": "HEAD",
	}
	if out, _, code := runAction(t, env, checkout, given); code != 1 || !strings.Contains(out, "checksum") {
		t.Errorf("with a wrong checksum: exit code %d\n%s", code, out)
	}

	sum := sha256.Sum256([]byte(textOf(t, release, archive)))
	livetest.WriteFile(t, filepath.Join(release, "checksums.txt"), fmt.Sprintf("%x  %s\n", sum, archive))
	out, summary, code := runAction(t, env, checkout, given)
	if code != 1 || !strings.Contains(out, "title=lore check%3A stale") ||
		!strings.Contains(summary, "**added** AGENTS.md:3") {
		t.Errorf("exit code %d\n%s%s", code, out, summary)
	}
}
