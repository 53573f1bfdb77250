package host_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
)

func TestTheLastValueOfAVariableCounts(t *testing.T) {
	env := host.Env{Vars: []string{"A=1", "B="}}.With("A=2")
	if _, set := env.Lookup("B"); env.Get("A") != "2" || !set {
		t.Errorf("A is %q, and B is set: %v", env.Get("A"), set)
	}
}

func TestReadFileNamesItsLimits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, make([]byte, 2049), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{path: "size limit of 2 KiB", filepath.Dir(path): "not a regular file"} {
		if _, err := host.ReadFile(path, 2048); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReplaceIsWholeAndKeepsALink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link),
		host.WriteFile(link, []byte("new"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	err = host.Replace(link, 0o600, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrShortWrite
	})
	text, _ := os.ReadFile(target)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, io.ErrShortWrite) || string(text) != "new" || len(entries) != 2 ||
		entries[0].Type() != os.ModeSymlink {
		t.Errorf("got %v, the text %q and the files %v", err, text, entries)
	}
}

func TestABrokenLinkIsNotOverwritten(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink("gone", link); err != nil {
		t.Skip(err)
	}
	if err := host.WriteFile(link, nil, 0o600); err == nil {
		t.Error("it was written")
	}
	if _, err := os.Readlink(link); err != nil {
		t.Error(err)
	}
}
