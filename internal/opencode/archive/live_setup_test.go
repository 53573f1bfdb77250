//go:build live && unix

package archive

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
)

func TestLiveAMovedSetupWorksInItsNewHome(t *testing.T) {
	t.Parallel()
	source, target := newMachine(t), newMachine(t)
	for path, text := range map[string]string{
		".config/opencode/opencode.json": `{"permission": {"read": {"` + source.Env.Home + `/.ssh/*": "deny"}},
			"skills": ["~/more-skills"]}`,
		".config/opencode/plugins/p.js": `import { id } from "../lib/name.js"; export default { id, setup() {} }`,
		".config/opencode/lib/name.js":  `export const id = "named-by-the-helper"`,
		".agents/skills/ship/SKILL.md":  "---\nname: ship\ndescription: Ships.\n---\nShip it.\n",
		".claude/skills/sail/SKILL.md":  "---\nname: sail\ndescription: Sails.\n---\nSail it.\n",
		"more-skills/row/SKILL.md":      "---\nname: row\ndescription: Rows.\n---\nRow it.\n",
	} {
		livetest.WriteFile(t, filepath.Join(source.Env.Home, path), text)
	}
	file := filepath.Join(target.Env.Dir, "me.ocm")
	lore(t, source.Env, "archive", "export", "--out", file)
	if err := os.RemoveAll(source.Env.Home); err != nil {
		t.Fatal(err)
	}
	lore(t, target.Env, "archive", "import", file, "--apply")

	server := livetest.Serve(t, target.Env)
	session := server.NewSession(t, target.Env.Dir, nil)
	for route, wanted := range map[string][]string{
		"plugin": {`"id":"named-by-the-helper"`}, "skill": {`"id":"ship"`, `"id":"sail"`, `"id":"row"`},
	} {
		for _, text := range wanted {
			server.Until(t, "OpenCode to list "+text, func() bool {
				var list json.RawMessage
				server.Get(t, route+"?"+livetest.Location(target.Env.Dir), &list)
				return strings.Contains(string(list), text)
			})
		}
	}
	for path, want := range map[string]string{".ssh/id_ed25519": "deny", "notes.txt": "allow"} {
		var answer struct{ Data struct{ Effect string } }
		server.Post(t, "session/"+session+"/permission",
			object{"action": "read", "resources": []string{filepath.Join(target.Env.Home, path)}}, &answer)
		if answer.Data.Effect != want {
			t.Errorf("OpenCode answers %q for %s", answer.Data.Effect, path)
		}
	}
}
