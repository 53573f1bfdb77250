package discover_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/discover"
)

func scan(tb testing.TB, project *discover.Project) *discover.Guidance {
	tb.Helper()
	guidance, err := project.Scan(tb.Context())
	check(tb, err)
	return guidance
}

// describe gives a line for each file: its name, scope, activation and reach.
func describe(files []*discover.File) string {
	var lines []string
	for _, f := range files {
		line := fmt.Sprintf("%s %s %s %v", f.Name, f.Scope, f.Activation, f.AppliesTo)
		if f.Personal {
			line += " personal"
		}
		lines = append(lines, strings.TrimSpace(line+" "+f.Governs))
	}
	return strings.Join(lines, "\n")
}

// repo is a scenario with a repository in home/app. A file's name is relative to that repository.
func repo(files, links map[string]string) scenario {
	s := scenario{
		Git: []string{"home/app"}, Home: "home", Location: "home/app", Files: map[string]string{},
		Symlinks: map[string]string{},
	}
	for name, text := range files {
		s.Files[filepath.Join("home/app", name)] = text
	}
	for name, target := range links {
		s.Symlinks[filepath.Join("home/app", name)] = target
	}
	return s
}

func TestScan(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		name, agent  string
		files, links files
		want         []string
	}{
		{
			name: "the project's files come first, then the user's, then external ones", agent: "opencode",
			files: files{"AGENTS.md": "x", "b/AGENTS.md": "x", "../AGENTS.md": "x",
				"../.config/opencode/AGENTS.md": "x", "../out.md": "x",
				"opencode.json": `{"instructions": ["~/out.md"]}`},
			want: []string{
				"AGENTS.md project always [.]", "b/AGENTS.md project always [b]",
				"/home/.config/opencode/AGENTS.md global always [.]",
				"/home/AGENTS.md parent always [.] /home", "/home/out.md external always [.]",
			},
		},
		{
			name: "a file linked from two folders applies to both", agent: "all",
			files: files{"docs/shared.md": "x"},
			links: files{"a/AGENTS.md": "../docs/shared.md", "b/CLAUDE.md": "../docs/shared.md"},
			want:  []string{"docs/shared.md project always [a b]"},
		},
		{
			name: "a nested config governs its own folder", agent: "opencode",
			files: files{"docs/api.md": "x",
				"api/.opencode/opencode.jsonc": "\uFEFF// saved on Windows\r\n{\"instructions\": " +
					"[\"docs/*.md\",],}\r\n"},
			want: []string{"docs/api.md project always [api]"},
		},
		{
			name: "ignored folders and excluded files are left out, and an ignored file counts", agent: "opencode",
			files: files{
				".gitignore": "AGENTS.md\r\nbuild/\r\n", ".lore.yaml": "exclude: [old, '*/draft/AGENTS.md']",
				"../.config/git/ignore": "scratch", ".git/info/exclude": "local",
				"AGENTS.md": "x", "a/build/AGENTS.md": "x", "old/AGENTS.md": "x", "a/draft/AGENTS.md": "x",
				"scratch/AGENTS.md": "x",
				"local/AGENTS.md":   "x", "vendor/AGENTS.md": "x", "a/node_modules/m/AGENTS.md": "x",
			},
			want: []string{"AGENTS.md project always [.]"},
		},
		{
			name: "a file that loads only on the way to a target counts", agent: "opencode-v1",
			files: files{"AGENTS.md": "x", "CLAUDE.md": "x", "a/CLAUDE.md": "x"},
			want:  []string{"AGENTS.md project always [.]", "a/CLAUDE.md project always [a]"},
		},
		{
			name: "a rule's mode and globs are its reach, and that of what it includes", agent: "cursor",
			files: files{
				".gitignore": ".cursor", "web/notes.md": "x",
				".cursor/rules/ask.mdc":        "---\ndescription: Use when: x\nglobs:\n---\nx",
				".cursor/rules/manual.mdc":     "x",
				"web/.cursor/rules/styles.mdc": "---\nglobs: *.{css,scss}, ./src/**/*.ts, !*.d.ts\n---\n@web/notes.md",
			},
			want: []string{
				".cursor/rules/ask.mdc project model [.]", ".cursor/rules/manual.mdc project manual []",
				"web/.cursor/rules/styles.mdc project glob [web/**/*.{css,scss} web/src/**/*.ts]",
				"web/notes.md project glob [web/**/*.{css,scss} web/src/**/*.ts]",
			},
		},
		{
			name: "a personal file is the user's, but what it names outside is not", agent: "claude",
			files: files{"CLAUDE.md": "@both.md", "CLAUDE.local.md": "@both.md @mine.md @~/out.md", "both.md": "x",
				"mine.md": "x", "../out.md": "x"},
			want: []string{
				"CLAUDE.md project always [.]", "both.md project always [.]",
				"CLAUDE.local.md global always [.] personal",
				"mine.md global always [.] personal", "/home/out.md external always [.]",
			},
		},
		{
			name: "credentials are never guidance", agent: "all",
			files: files{"CLAUDE.md": "@.env @.git/config", ".env": "x", "a/.env.local": "x",
				"opencode.json": `{"instructions": [".git/HEAD"]}`},
			links: files{"a/AGENTS.md": ".env.local"},
			want:  []string{"CLAUDE.md project always [.]"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := repo(c.files, c.links)
			root := s.build(t)
			got := strings.ReplaceAll(describe(scan(t, s.open(t, root, c.agent)).Files), root, "")
			if want := strings.Join(c.want, "\n"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestScanTellsWhatItCouldNotUse(t *testing.T) {
	s := repo(map[string]string{
		"CLAUDE.md": "Ask @alice about @scope/pkg.\n\nRead\n@docs/gone.md first.", "a/Agents.md": "x",
		"opencode.json": "{\n\"instructions\": [\"gone.md\"]}",
		"sub/.git":      "gitdir: elsewhere", "sub/AGENTS.md": "x", "demo/.lore.yaml": "root: true",
		"demo/AGENTS.md": "x",
	}, map[string]string{"b/AGENTS.md": "gone.md"})
	guidance := scan(t, s.open(t, s.build(t), "all"))
	want := []discover.Broken{
		{
			Name: "opencode.json", Line: 2, Message: `the instructions entry "gone.md" matches no file`,
			Target: "gone.md",
		},
		{Name: "CLAUDE.md", Line: 4, Message: "the include @docs/gone.md names no file", Target: "docs/gone.md"},
		{Name: "b/AGENTS.md", Message: "a link to a file that does not exist"},
	}
	if !slices.Equal(guidance.Broken, want) {
		t.Errorf("broken: %+v", guidance.Broken)
	}
	if !slices.Equal(guidance.Nested, []string{"demo", "sub"}) {
		t.Errorf("nested: %q", guidance.Nested)
	}
	if u := guidance.Unseen; len(u) != 1 || u[0].Name != "a/Agents.md" || u[0].Reason != "the name must be AGENTS.md" {
		t.Errorf("unseen: %s", describe(u))
	}
}

func TestScanNamesAFolderThatItCannotList(t *testing.T) {
	s := repo(map[string]string{"locked/AGENTS.md": "x"}, nil)
	root := s.build(t)
	locked := filepath.Join(root, "home/app/locked")
	check(t, os.Chmod(locked, 0))
	t.Cleanup(func() { check(t, os.Chmod(locked, 0o755)) })
	if _, err := os.ReadDir(locked); err == nil {
		t.Skip("this user can read every folder")
	}
	if got := scan(t, s.open(t, root, "")).Unreadable; !slices.Equal(got, []string{"locked"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheProjectCannotMakeLoreReadOutsideIt(t *testing.T) {
	for name, s := range map[string]scenario{
		"link":          repo(nil, map[string]string{"AGENTS.md": "../out/x.md"}),
		"personal link": repo(nil, map[string]string{"CLAUDE.local.md": "../out/x.md"}),
		"linked rules":  repo(nil, map[string]string{".claude/rules/shared": "../../../out"}),
		"include":       repo(map[string]string{"CLAUDE.md": "@~/out/x.md"}, nil),
		"instructions":  repo(map[string]string{"opencode.json": `{"instructions": ["../out/*.md"]}`}, nil),
		"gemini's names": repo(map[string]string{".gemini/settings.json": `{"context": {"fileName": "../out/x.md"}}`},
			nil),
	} {
		t.Run(name, func(t *testing.T) {
			s.Files["home/out/x.md"] = "Outside."
			root := s.build(t)
			for allow, want := range map[string]error{"home/ou": discover.ErrOutside, "home/out": nil} {
				files := scan(t, s.open(t, root, "all", filepath.Join(root, allow))).Files
				file := files[len(files)-1]
				if _, err := file.Document(); file.Scope != discover.External || !errors.Is(err, want) {
					t.Errorf("allowing %s: %s gave %v", allow, describe(files), err)
				}
			}
		})
	}
}

func TestAFileIsParsedOnceOrRefusedByItsLimit(t *testing.T) {
	s := repo(map[string]string{"AGENTS.md": "Be brief.", "big/AGENTS.md": strings.Repeat("x", 2<<20+1)}, nil)
	project := s.open(t, s.build(t), "")
	first, err := scan(t, project).Files[0].Document()
	check(t, err)
	files := scan(t, project).Files
	if second, _ := files[0].Document(); first != second {
		t.Error("the file was parsed twice")
	}
	if _, err := files[1].Document(); err == nil || !strings.Contains(err.Error(), "size limit of 2 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAMarkerInTheHomeDoesNotClaimItsSubfolders(t *testing.T) {
	s := scenario{
		Git: []string{"home"}, Home: "home", Location: "home/notes",
		Files: map[string]string{"home/.gitignore": "*", "home/notes/a/AGENTS.md": "x"},
	}
	project := s.open(t, s.build(t), "")
	if got := describe(scan(t, project).Files); project.Root != project.Dir || got != "a/AGENTS.md project always [a]" {
		t.Errorf("the project is %s, with %s", project.Root, got)
	}
}

func TestScanEndsWithItsContext(t *testing.T) {
	s := repo(nil, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.open(t, s.build(t), "").Scan(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
