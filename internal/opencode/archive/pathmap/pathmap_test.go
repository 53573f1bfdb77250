//go:build unix

package pathmap

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/testkit/livetest"
)

func TestRewrite(t *testing.T) {
	rules := Rules{
		{"/home/a", "/h"}, {"/home/a/code/", "/src"}, {"/home/a", "/later"},
		{`C:\Users\A`, "/w"}, {`\\nas\share`, "/n"},
	}
	for from, want := range map[string]string{
		"/home/a": "/h", "/home/a/x/": "/h/x/", "/home/a/code/app": "/src/app", "/home/a/codex": "/h/codex",
		"/home/ab": "/home/ab", "/HOME/a": "/HOME/a", "/home/a/../b": "/home/a/../b", "home/a": "home/a",
		"--root=/home/a/x": "--root=/h/x", "--env=ROOT=/home/a": "--env=ROOT=/h", "/bin:/home/a/bin": "/bin:/h/bin",
		"file:///home/a/p.js": "file:///h/p.js", "https://h.test/home/a?x=1": "https://h.test/home/a?x=1",
		`c:\users\a\Code\App`: "/w/Code/App", "C:/Users/A/x": "/w/x",
		`\\?\C:\Users\A\x`: "/w/x", `C:\Users\Ab`: `C:\Users\Ab`,
		"file:///C:/Users/A/p.js": "file:///w/p.js", `\\nas\share\x`: "/n/x", `C:\Users\A\x;C:\Users\A\y`: "/w/x:/w/y",

		// Patterns, shell lines and prose.
		"/home/a/.ssh/*": "/h/.ssh/*", "/home/a/**": "/h/**", "*/home/a/.aws*": "*/h/.aws*", "/home/a*": "/h*",
		"cd /home/a/code && cat '/home/a/x y' >/home/a/log": "cd /src && cat '/h/x y' >/h/log",
		"/home/a/bin/x /home/a/y http://h.test//z":          "/h/bin/x /h/y http://h.test//z",
		"Read `/home/a/n.md`, in /home/a.":                  "Read `/h/n.md`, in /h.",
		"{file:/home/a/k}":                                  "{file:/h/k}",
		"sqlite:////home/a/x.db":                            "sqlite:////h/x.db",
		`type "C:\\Users\\A\\My Docs\\*" -n C:\Users\A\y`:   `type "/w/My Docs/*" -n /w/y`,

		// Other folders, and other machines.
		"/home/a.old/x /home/a-b /mnt/home/a ~/home/a": "/home/a.old/x /home/a-b /mnt/home/a ~/home/a",
		"${ROOT}/home/a me@h.test:/home/a/x":           "${ROOT}/home/a me@h.test:/home/a/x",
	} {
		if got := rules.Rewrite(from); got != want {
			t.Errorf("%s became %s, want %s", from, got, want)
		}
	}
}

func TestNormalOrigin(t *testing.T) {
	for _, remote := range []string{
		"git@Example.test:Team/App.git", "https://u:FAKE@example.test:8443/Team/App/",
		"ssh://git@example.test:22/Team/App.git",
	} {
		if got := NormalOrigin(remote); got != "example.test/Team/App" {
			t.Errorf("%s became %q", remote, got)
		}
	}
}

func repo(t *testing.T, env host.Env, dir, message, origin string) string {
	t.Helper()
	livetest.Run(t, env, "git", "init", "-q", dir)
	livetest.Run(t, env, "git", "-C", dir, "commit", "-q", "--allow-empty", "-m", message)
	if origin != "" {
		livetest.Run(t, env, "git", "-C", dir, "remote", "add", "origin", origin)
	}
	return dir
}

func TestEachStepYieldsToTheNext(t *testing.T) {
	env, source := livetest.Home(t), livetest.TempDir(t)
	in := func(name string) string { return filepath.Join(env.Home, name) }
	project := Project{ID: originID("example.test/team/app"), Source: filepath.Join(source, "app")}
	steps := []Place{
		{project.Source, in("ruled"), ByRule},
		{project.Source, in("mapped"), ByMapping},
		{project.Source, repo(t, env, in("deep/er/clone"), "app", "git@example.test:team/app.git"), ByRepo},
		{project.Source, in("app"), ByHome},
		{project.Source, repo(t, env, project.Source, "app", "git@example.test:team/app.git"), ByOriginal},
		{project.Source, "", Detached},
	}
	for _, step := range steps[:len(steps)-1] {
		livetest.WriteFile(t, filepath.Join(step.Target, "docs", "file"), "")
	}
	repo(t, env, in("node_modules/app"), "app", "git@example.test:team/app.git")
	for _, want := range steps {
		locator := Locator{
			Env: env, Rules: Rules{{project.Source, in("ruled")}}, SourceHome: source, ScanRoots: []string{env.Home},
			Mapping: &Mapping{Projects: map[string]Place{project.ID: steps[1]}},
		}
		if got := locator.Place(t.Context(), project); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if got := locator.Folder(want, project.Source+"/docs"); want.Target != "" && got != want.Target+"/docs" {
			t.Errorf("%s: the subfolder is %s", want.Method, got)
		}
		if got := locator.Folder(want, project.Source+"/gone"); got != want.Target {
			t.Errorf("%s: a missing subfolder is %s", want.Method, got)
		}
		if err := os.RemoveAll(want.Target); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCloneByRootCommit(t *testing.T) {
	env := livetest.Home(t)
	repo(t, env, filepath.Join(env.Home, "app"), "a stranger of the same name", "")
	fork := repo(t, env, filepath.Join(env.Home, "fork"), "app", "https://example.test/me/fork")
	root := Identify(t.Context(), env, fork).RootCommit
	for _, project := range []Project{{ID: root}, {Origin: "example.test/team/app", RootCommit: root}} {
		project.Source = `C:\Users\A\app`
		locator := Locator{Env: env, SourceHome: `C:\Users\A`, ScanRoots: []string{env.Home}}
		if got := locator.Place(t.Context(), project); got.Target != fork || got.Method != ByRepo {
			t.Errorf("%+v is at %+v", project, got)
		}
	}
}
