package discover_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/source"
)

// everything returns all that a scan finds, with each file's text.
func everything(t *testing.T, project *discover.Project) string {
	t.Helper()
	guidance := scan(t, project)
	all, err := json.MarshalIndent([]any{guidance, project.Settings()}, "", " ")
	check(t, err)
	for _, file := range guidance.Files {
		text, _ := file.Text() // An external file is refused.
		all = append(all, text...)
	}
	return string(all)
}

func TestACommitGivesWhatTheDiskGaveThen(t *testing.T) {
	s := repo(map[string]string{
		".gitignore": "*.local.md\n", ".lore.yaml": "exclude: [old]", "old/AGENTS.md": "Old.",
		"CLAUDE.local.md": "Mine.",
		"CLAUDE.md":       "@docs/a.md @docs/gone.md", "docs/a.md": "A.", "docs/b.md": "B.", "name.txt": "docs/b.md",
		"opencode.json": `{"instructions": ["{file:name.txt}", "docs/a*.md"]}`, "web/Agents.md": "Misspelt.",
		"web/.cursor/rules/a.mdc": "---\nglobs: *.ts\n---\nRule.", "demo/.lore.yaml": "root: true",
		"demo/AGENTS.md": "x",
		"../out.md":      "Outside.", "../.config/opencode/AGENTS.md": "The user's.",
	}, map[string]string{
		"AGENTS.md": "CLAUDE.md", "a/AGENTS.md": "../../out.md", "b/AGENTS.md": "gone.md", "c/AGENTS.md": "AGENTS.md",
		".claude/rules": "../docs", "../.claude/CLAUDE.md": "$ROOT/home/app/docs/b.md",
	})
	root := s.build(t)
	dir, home := filepath.Join(root, s.Location), filepath.Join(root, s.Home)
	git(t, dir, "add", "-A")
	git(t, dir, "commit", "-qm", "start")
	want := everything(t, s.open(t, root, "all"))
	git(t, dir, "rm", "-rq", ":!.gitignore")
	check(t, os.WriteFile(filepath.Join(dir, "GEMINI.md"), []byte("New."), 0o644))

	files, err := source.Commit(t.Context(), host.Env{}, dir, "HEAD")
	check(t, err)
	project, err := discover.Open(dir, discover.Options{Agent: "all", Home: home, Files: files})
	check(t, err)
	if got := everything(t, project); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	check(t, files.Close())
}

func TestAnyFileSystemCanStandForTheProject(t *testing.T) {
	s := repo(map[string]string{".lore.yaml": "not: valid", "saved/AGENTS.md": "x"}, nil)
	files := fstest.MapFS{".lore.yaml": {Data: []byte("token_budget: 7")}, "web/AGENTS.md": {Data: []byte("x")}}
	project, err := discover.Open(filepath.Join(s.build(t), s.Location), discover.Options{Files: files})
	check(t, err)
	got := describe(scan(t, project).Files)
	if got != "web/AGENTS.md project always [web]" || project.Settings().TokenBudget != 7 {
		t.Errorf("got %s, with %+v", got, project.Settings())
	}
}

func TestAFileThatNoProjectFoundGivesAnError(t *testing.T) {
	file := &discover.File{Path: "AGENTS.md", Name: "AGENTS.md"}
	file.Release()
	_, parseErr := file.Document()
	if _, readErr := file.Text(); parseErr == nil || readErr == nil {
		t.Errorf("got %v and %v", parseErr, readErr)
	}
}
