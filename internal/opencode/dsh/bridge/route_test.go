package bridge

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

func create(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755)); err != nil {
		t.Fatal(err)
	}
}

func TestFindInstall(t *testing.T) {
	const session = "node_modules/@deepseek-ai/dsh-session/package.json"
	for name, c := range map[string]struct {
		files []string
		links map[string]string
		dir   string
	}{
		"a home in which DSH has run": {files: []string{"home/profiles/" + session}},
		"a local install":             {files: []string{"app/" + session}, dir: "app"},
		"its node_modules":            {files: []string{"app/" + session}, dir: "app/node_modules"},
		"a global install on PATH": {
			files: []string{"lib/dsh/lib/bin.js", "lib/dsh/" + session},
			links: map[string]string{"bin/dsh": "lib/dsh/lib/bin.js"},
		},
		"pnpm's layout": {
			files: []string{"app/node_modules/.pnpm/dsh@1/dsh/package.json", "app/node_modules/.pnpm/" + session},
			links: map[string]string{"app/node_modules/@deepseek-ai/dsh": "app/node_modules/.pnpm/dsh@1/dsh"},
			dir:   "app",
		},
	} {
		root := t.TempDir()
		target := Target{
			Env: host.Env{Vars: []string{"PATH=" + filepath.Join(root, "bin")}}, Home: filepath.Join(root, "home"),
		}
		if c.dir != "" {
			target.Dir = filepath.Join(root, c.dir)
		}
		if _, err := findInstall(target); err == nil {
			t.Errorf("%s: it is found before it is there", name)
		}
		for _, file := range c.files {
			create(t, filepath.Join(root, file), "")
		}
		for link, to := range c.links {
			link = filepath.Join(root, link)
			err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(filepath.Join(root, to), link))
			if err != nil {
				t.Fatal(err)
			}
		}
		if _, err := findInstall(target); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestConnectExplainsWhatIsWrongWithNode(t *testing.T) {
	const recent = `[ "$1" != --version ] || { echo v22.19.0; exit; }; `
	root := t.TempDir()
	create(t, filepath.Join(root, "node_modules/@deepseek-ai/dsh-session/package.json"), "")
	for script, want := range map[string]string{
		"":              "there is no node on PATH; syncing needs Node 22.19",
		"echo v20.20.2": "is Node 20.20",
		"echo v22.18.0": "is Node 22.18",
		"exit 3":        "does not tell its version",
		recent +
			`printf 'file.js:1\n  throw x\nError [ERR_MODULE_NOT_FOUND]: no cordis\n    at f\n' >&2; exit 1`: "with " +
			"Error [ERR_MODULE_NOT_FOUND]: no cordis; reinstall",
		recent + `read line; echo '{"result":{"protocol":99,"format":0}}'`: "another lore",
		recent + `read line; echo '{"result":{"protocol":1,"format":2}}'`:  "log format 2",
		recent + `read line; echo '{"result":{"protocol":1}}'`:             "does not say which log format",
	} {
		bin := t.TempDir()
		if script != "" {
			create(t, filepath.Join(bin, "node"), "#!/bin/sh\n"+script)
		}
		route := Find(t.Context(), Target{Env: host.Env{Vars: []string{"PATH=" + bin}}, Home: root, Dir: root})
		if _, err := route.Connect(t.Context(), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", script, err, want)
		}
	}
}
