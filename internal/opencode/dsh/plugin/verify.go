package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

// A State is what [Verify] found.
type State struct {
	Installed bool     `json:"installed"`
	Listening bool     `json:"listening"` // A running DSH has loaded the plugin.
	Config    *Config  `json:"config"`
	Problems  []string `json:"problems"`
}

// Verify checks each link of the install: the patch, its config, the files, lore's path, and a running DSH's answer.
func Verify(ctx context.Context, target bridge.Target) State {
	const reinstall = `run "lore sessions plugin install --apply"`
	home, state := target.Home, State{Problems: []string{}}
	problem := func(format string, args ...any) {
		state.Problems = append(state.Problems, fmt.Sprintf(format, args...))
	}
	if err := checkNoOtherSyncPlugin(home); err != nil {
		problem("%v", err)
	}
	patch, err := readPatch(patchPath(home))
	if err != nil {
		problem("%v", err)
		return state
	}
	if state.Installed = patch.ours != nil; !state.Installed {
		problem("the plugin is not installed in %s; %s", home, reinstall)
		return state
	}

	entry, err := patch.entry()
	if err == nil {
		state.Config, err = &entry.Config, entry.Config.Validate()
	}
	if err != nil {
		problem("%v", err)
	}
	for pair := range slices.Chunk(field(patch.ours, "config").Content, 2) {
		if !isSetting(pair[0].Value) {
			problem("%s: line %d: %q is not a setting; correct or remove it", patch.path, pair[0].Line, pair[0].Value)
		}
	}
	if entry.Name != entryPath(home) || entry.Disabled {
		problem("%s does not load %s; %s", patch.path, entryPath(home), reinstall)
	}
	if _, err := exec.LookPath(entry.Config.Command); err != nil {
		problem("lore is not at %q, where the plugin expects it; %s", entry.Config.Command, reinstall)
	}
	for _, file := range codeFiles(home) {
		if text, _ := read(file.Path); text != file.text {
			problem("%s is missing, changed or from another lore; %s", file.Path, reinstall)
		}
	}
	if state.Listening = len(bridge.Sockets(ctx, home)) > 0; state.Listening {
		if client, err := bridge.Find(ctx, target).Connect(ctx, false); err != nil {
			problem("%v", err)
		} else {
			client.Close()
		}
	}
	return state
}

func isSetting(key string) bool {
	var keys map[string]any
	data, _ := json.Marshal(Config{})
	_ = json.Unmarshal(data, &keys)
	_, found := keys[key]
	return found
}

// checkNoOtherSyncPlugin fails if a profile loads dsh-opencode-session-sync. It registers a tool of the same name, and
// whichever of the two comes second fails.
func checkNoOtherSyncPlugin(home string) error {
	const rival = "dsh-opencode-session-sync"
	manifests, _ := fs.Glob(os.DirFS(home), "profiles/*/package.json") // The pattern is valid.
	for _, path := range manifests {
		var manifest struct {
			DSH struct{ Profile struct{ Bundles []string } }
		}
		path = filepath.Join(home, path)
		text, _ := read(path)
		_ = json.Unmarshal(host.Decode([]byte(text)), &manifest) // DSH reports a broken one.
		if slices.Contains(manifest.DSH.Profile.Bundles, rival) {
			return fmt.Errorf("%s also offers the tool opencode_sync; take it out of dsh.profile.bundles in %s, "+
				"and lore will continue its imports", rival, path)
		}
	}
	return nil
}
