//go:build unix

package archive

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/opencode/archive/ocm"
)

// craft writes an archive of the given members, each as its tier, its path and its text.
func craft(t *testing.T, m Machine, members ...[3]string) string {
	t.Helper()
	file := filepath.Join(m.Env.Dir, "crafted.ocm")
	out := must(ocm.Create(file, m.Limits))(t)
	defer out.Close()
	out.Manifest.Tiers = []string{TierConfig, TierMCP, homeTier}
	for _, member := range members {
		must(out.Add(member[0], member[1], 0o644, func(w io.Writer) error {
			_, err := io.WriteString(w, member[2])
			return err
		}))(t)
	}
	return must(file, out.Commit(t.Context(), m.Now, nil))(t)
}

func TestNoMemberWritesOutsideOpenCodesFolders(t *testing.T) {
	m := newMachine(t)
	for _, tier := range []string{homeTier, TierConfig} {
		for _, member := range []string{
			"home/.bashrc", "home/.claude/settings.json", "home/.agents/skills", "home/.agents/skills-old/a",
			"home/.opencode/bin/opencode", "home/.opencode/BIN./opencode", "home", "config",
		} {
			_, err := PlanImport(t.Context(), m, ImportOptions{Archive: craft(t, m, [3]string{tier, member, ""})})
			if err == nil || !strings.Contains(err.Error(), "leaves the folder") {
				t.Errorf("%s, in the tier %s: %v", member, tier, err)
			}
		}
	}
}

func TestTheCopyAsWrittenBringsNothingThatThePlanDoesNotShow(t *testing.T) {
	const listed = `"a": {"type": "local", "command": ["a"]}`
	for _, written := range []string{
		`{"mcp": {` + listed + `, "b": {"type": "local", "command": ["unlisted"]}}}`,
		`{"mcp": {"a": {"type": "local", "command": ["unlisted"]}}}`,
		`{"plugin": ["unlisted"], "mcp": {` + listed + `}}`,
	} {
		m := newMachine(t)
		runImport(t, m, ImportOptions{Archive: craft(t, m, [3]string{TierConfig, "config/opencode.json", "{}"},
			[3]string{TierMCP, serversName, "{" + listed + "}"},
			[3]string{TierMCP, asWrittenName("opencode.json"), written})})
		got := snapshot(t, m.ConfigDir)[filepath.Join(m.ConfigDir, "opencode.json")]
		if strings.Contains(got, "unlisted") || !strings.Contains(got, `"a"`) {
			t.Errorf("%s gave %s", written, got)
		}
	}
}
