package source_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/source"
)

// shell runs a script in a new folder, and returns an environment in that folder.
func shell(t *testing.T, script string) host.Env {
	t.Helper()
	env := host.Env{
		Dir: host.RealPath(t.TempDir()), Vars: []string{"GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")},
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	const commit = "commit() { git add -A; git -c user.name=test -c user.email=test@example.invalid " +
		"commit -qm step; }\n"
	if out, err := env.Command(t.Context(), "sh", "-ec", commit+script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return env
}

// wantTexts checks what each name reads as. The empty text stands for a file that does not exist.
func wantTexts(t *testing.T, files fs.FS, want map[string]string) {
	t.Helper()
	for name, text := range want {
		got, err := fs.ReadFile(files, name)
		if strings.TrimSpace(string(got)) != text || errors.Is(err, fs.ErrNotExist) != (text == "") {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, text)
		}
	}
}

func TestCommitOfASubfolder(t *testing.T) {
	env := shell(t, `git init -q; mkdir -p svc/docs; echo outer >top.md; cd svc
		printf '*.local.md\ncache/\n' >.gitignore; echo old >AGENTS.md; echo gone >docs/gone.md
		ln -s AGENTS.md CLAUDE.md; ln -s ../top.md up.md; commit
		echo new >AGENTS.md; rm -r docs; echo added >added.md; commit
		mkdir cache fresh; echo kept >cache/a; echo mine >CLAUDE.local.md
		echo mine >fresh/CLAUDE.local.md; echo untracked >fresh/AGENTS.md`)
	files, err := source.Commit(t.Context(), env, filepath.Join(env.Dir, "svc"), "HEAD~")
	if err != nil {
		t.Fatal(err)
	}
	wantTexts(t, files, map[string]string{
		"AGENTS.md": "old", "CLAUDE.md": "old", "docs/gone.md": "gone", "up.md": "outer", "added.md": "", "top.md": "",
		"CLAUDE.local.md": "mine", "cache/a": "kept", "fresh/CLAUDE.local.md": "mine", "fresh/AGENTS.md": "",
	})
	if err := errors.Join(fstest.TestFS(files, "AGENTS.md", "docs/gone.md", "cache/a"), files.Close()); err != nil {
		t.Error(err)
	}
}

func TestCloseNamesAFileThatAPartialCloneLacks(t *testing.T) {
	env := shell(t, `git init -q origin; cd origin; git config uploadpack.allowFilter true
		echo old >AGENTS.md; echo same >same.md; commit; echo new >AGENTS.md; commit
		cd ..; git clone -q --filter=blob:none "file://$PWD/origin" clone`)
	files, err := source.Commit(t.Context(), env, filepath.Join(env.Dir, "clone"), "HEAD~")
	if err != nil {
		t.Fatal(err)
	}
	if text, err := fs.ReadFile(files, "AGENTS.md"); err == nil {
		t.Errorf("git fetched %q", text)
	}
	wantTexts(t, files, map[string]string{"same.md": "same"})
	if err := files.Close(); err == nil || !strings.Contains(err.Error(), "AGENTS.md at HEAD~") {
		t.Errorf("got %v", err)
	}
}

func TestUnsaved(t *testing.T) {
	env := shell(t, `mkdir a; echo saved >AGENTS.md; echo saved >a/other.md; ln -s AGENTS.md CLAUDE.md`)
	files := source.Unsaved(env.Dir, map[string][]byte{
		"CLAUDE.md": []byte("typed"), "a/b/new.md": []byte("new"), "../outside.md": []byte("ignored"),
	})
	wantTexts(t, files, map[string]string{
		"AGENTS.md": "typed", "CLAUDE.md": "typed", "a/other.md": "saved", "a/b/new.md": "new", "a/b/none.md": "",
	})
	if err := fstest.TestFS(files, "AGENTS.md", "a/other.md", "a/b/new.md"); err != nil {
		t.Error(err)
	}
}
