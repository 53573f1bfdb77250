package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := host.RealPath(t.TempDir())
	for name, text := range files {
		path := filepath.Join(root, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestOrderOfSources(t *testing.T) {
	files := map[string]string{"repo/sub/opencode.jsonc": "{ broken"}
	for name, label := range map[string]string{
		"home/.config/opencode/config.json":    "legacy",
		"home/.config/opencode/opencode.json":  "global",
		"home/.config/opencode/opencode.jsonc": "globalc",
		"home/.opencode/opencode.json":         "home",
		"other/opencode.json":                  "other",
		"named.json":                           "named",
		"opencode.json":                        "above",
		"repo/opencode.json":                   "repo",
		"repo/.opencode/opencode.json":         "repo-dot",
		"repo/sub/opencode.json":               "sub",
		"repo/sub/.opencode/opencode.jsonc":    "sub-dot",
	} {
		files[name] = "\uFEFF{\"instructions\": [\"" + label + "\", 1],}\r\n"
	}
	root := tree(t, files)
	base := host.Env{Dir: filepath.Join(root, "repo", "sub"), Home: filepath.Join(root, "home")}
	for _, test := range []struct {
		vars   []string
		v1, v2 string
	}{
		{nil, "globalc repo sub sub-dot repo-dot home", "global globalc above repo sub repo-dot sub-dot"},
		{
			[]string{
				"OPENCODE_CONFIG=../../named.json", "OPENCODE_CONFIG_DIR=../../other",
				`OPENCODE_CONFIG_CONTENT={"instructions":["text"]}`,
			},
			"globalc named repo sub sub-dot repo-dot home other text",
			"other named above repo sub repo-dot sub-dot text",
		},
		{[]string{"OPENCODE_DISABLE_PROJECT_CONFIG=TRUE"}, "globalc home", "global globalc"},
		{
			[]string{"OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_CONFIG_PROJECT_DISABLE=0"},
			"globalc home", "global globalc above repo sub repo-dot sub-dot",
		},
	} {
		env := base.With(test.vars...)
		for setup, want := range map[*Setup]string{
			LoadV1(env, filepath.Join(root, "repo")): test.v1, LoadV2(env): test.v2,
		} {
			var got []string
			for _, entry := range setup.Instructions() {
				got = append(got, entry.Text)
			}
			if strings.Join(got, " ") != want {
				t.Errorf("v%d with %v: got %v, want %s", setup.Version, test.vars, got, want)
			}
		}
	}
}

func TestExpand(t *testing.T) {
	root := tree(t, map[string]string{
		"key.txt":       " s3cret\n",
		"opencode.json": `{"a": "<{env:A}{env:UNSET}>", "{env:A}": "{file:key.txt}", "c": {env:C}, "d": "{file:gone}"}`,
	})
	env := host.Env{Dir: root, Vars: []string{`A=x"y`, `C={"s3cret": ["s3cret"]}`}}
	path := filepath.Join(root, "opencode.json")
	source, _ := Open(env, V2, Project, path)
	got := source.Root
	if got.Get("a").Str() != `<x"y>` || got.Get(`x"y`).Str() != "s3cret" ||
		got.Get("c", "s3cret") == nil || got.Get("d").Str() != "" {
		t.Errorf("got %v, %v", got.Value(), source.Err)
	}
	for _, node := range got.All() {
		if shown := node.WrittenKey() + node.Written(); strings.Contains(shown, "s3cret") {
			t.Errorf("%s shows a replaced value", shown)
		}
	}
	if source, _ = Open(env, V1, Project, path); !errors.Is(source.Err, ErrMissingFile) {
		t.Errorf("v1 with a missing file: got %v", source.Err)
	}
	source, _ = Open(env.With("C=s3cret"), V2, Project, path)
	if source.Err == nil || strings.Contains(source.Err.Error(), "s3cret") {
		t.Errorf("a bare placeholder that is not JSON: got %v", source.Err)
	}
}

func TestExpandIsBounded(t *testing.T) {
	root := tree(t, map[string]string{
		"big":           strings.Repeat("x", MaxSize/2),
		"opencode.json": `{"a": "` + strings.Repeat("{file:big}", 10000) + `"}`,
	})
	if source, _ := Open(host.Env{}, V2, Project, filepath.Join(root, "opencode.json")); source.Err == nil {
		t.Error("no limit was met")
	}
}
