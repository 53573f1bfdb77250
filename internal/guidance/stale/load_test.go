package stale_test

import (
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/source"
	"github.com/lore/lore/internal/guidance/stale"
)

func TestLoadSeesTheFilesAndHistoryOfACommit(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	const guide = "Read `FIRST.md`.\n\nRead `SECOND.md`.\n\nRead `LATER.md`.\n\nRun `npm run seed`.\n"
	const script = `commit() { git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm step; }
		git init -q; printf %s "$GUIDE" >AGENTS.md; touch FIRST.md SECOND.md
		echo '{"scripts": {"seed": "x"}}' >package.json; commit
		rm FIRST.md; commit; git tag base
		touch LATER.md; commit; rm SECOND.md LATER.md; echo {} >package.json; commit`
	root := host.RealPath(t.TempDir())
	env := host.Env{Dir: root, Vars: []string{"GIT_CONFIG_NOSYSTEM=1", "GUIDE=" + guide, "PATH=" + os.Getenv("PATH")}}
	if out, err := env.Command(t.Context(), "sh", "-ec", script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	doc, err := document.Parse([]byte(guide))
	if err != nil {
		t.Fatal(err)
	}
	wantLines := func(files fs.FS, want ...int) {
		t.Helper()
		tree := stale.Load(t.Context(), env, root, files)
		var lines []int
		for _, reference := range tree.Paths(stale.Guide{Doc: doc, Name: "AGENTS.md", Governs: "."}) {
			lines = append(lines, reference.Line)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("lines %v are stale, want %v", lines, want)
		}
	}
	wantLines(os.DirFS(root), 1, 3, 5, 7)

	base, err := source.Commit(t.Context(), env, root, "base")
	if err != nil {
		t.Fatal(err)
	}
	wantLines(base, 1)
	if err := base.Close(); err != nil {
		t.Error(err)
	}
}
