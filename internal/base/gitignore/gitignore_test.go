package gitignore_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/gitignore"
)

func randomPatterns(random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	lines := []string{pick("", "", "\uFEFF")}
	for range 1 + random.IntN(4) {
		parts := make([]string, 1+random.IntN(3)*random.IntN(2))
		for i := range parts {
			parts[i] = pick("a", "b1", "*", "**", "**", "***", "?", "??", "*1", "a*", "*.md", "[ab]*", "[!a]",
				"[^a-c]*", "?[[:digit:]]", "[[:nope:]]", "[]a]", "[a-]", "[c-a]", "[a", `\[x]`, `\#`, "#", `\!`, `c\ `,
				"c ", "{a,b1}", "é", "**1", "[[:alpha:][:punct:]]", "[[:a]")
		}
		lines = append(
			lines,
			pick(
				"",
				"",
				"!",
			)+pick("", "", "/")+strings.Join(parts, "/")+pick("", "", "/")+pick("\n", "\n", "\r\n", "  \n", "\t\n"),
		)
	}
	return strings.Join(lines, "")
}

// TestAgreesWithGit gives many small trees random ignore files at two levels, and asks git about every path in them.
func TestAgreesWithGit(t *testing.T) {
	root, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	write := func(path, text string) {
		if err := os.MkdirAll(filepath.Join(root, filepath.Dir(path)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, path), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	names := []string{"a", "a", "b1", "c", "c ", "[x]", "#", "!", "é", "-", "{a,b1}"}
	ours, texts := map[string]bool{}, map[string]string{}
	var asked []string
	for tree := range 150 {
		top, outer, inner := fmt.Sprint("t", tree), randomPatterns(random), randomPatterns(random)
		write(top+"/.gitignore", outer)
		write(top+"/a/.gitignore", inner)
		for range 3 {
			path, ignored := []string{top}, false
			rules := (*gitignore.Rules)(nil).With(1, outer)
			for depth := range 4 {
				name := names[random.IntN(len(names))]
				if depth == 3 {
					name = []string{"f.md", "f1", "f"}[random.IntN(3)]
				}
				path = append(path, name)
				ignored = ignored || rules.Ignores(path, depth < 3)
				if depth == 0 && name == "a" {
					rules = rules.With(2, inner)
				}
				key := strings.Join(path, "/")
				asked, ours[key], texts[key] = append(asked, key), ignored, outer+"-- a/.gitignore\n"+inner
			}
			write(strings.Join(path, "/"), "")
		}
	}

	git := func(input string, args ...string) string {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env, cmd.Stdin = root, []string{"GIT_CONFIG_NOSYSTEM=1"}, strings.NewReader(input)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", cmd, err)
		}
		return string(out)
	}
	git("", "init", "-q")
	theirs := map[string]bool{}
	for path := range strings.SplitSeq(git(strings.Join(asked, "\x00"), "check-ignore", "-z", "--stdin"), "\x00") {
		theirs[path] = true
	}
	for path, ignored := range ours {
		if ignored != theirs[path] {
			t.Errorf("%q: ignored is %v, and git disagrees, under %q", path, ignored, texts[path])
		}
	}
	t.Logf("git ignores %d of %d paths", len(theirs)-1, len(ours))
}

func FuzzIgnores(f *testing.F) {
	f.Add("a/**/[[:digit:]-\\]]*\\ \n!**/b/\n", "a/b/1")
	f.Add(strings.Repeat("*a", 50)+"b\n"+strings.Repeat("**/a/", 50)+"b", strings.Repeat("aaaa/a/", 60))
	f.Fuzz(func(t *testing.T, text, path string) {
		rules, parts := (*gitignore.Rules)(nil).With(0, text), strings.Split(path, "/")
		rules.Ignores(parts, false)
		if rules.With(0, "!*").Ignores(parts, true) {
			t.Errorf("%q is ignored after a final !*", path)
		}
	})
}
