// Package plugin installs, verifies and removes lore's plugin for DSH.
//
// The plugin is two files below the home's profiles folder, from where Node finds DSH's packages, and one entry in the
// home's cordis.patch.yml, which covers every profile and which a running DSH reloads. No package manager is needed.
package plugin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
)

const maxFileBytes = 4 << 20

// Config is the plugin's config.
type Config struct {
	Enabled      bool   `json:"enabled" yaml:"enabled"`
	Command      string `json:"command" yaml:"command"` // The path of lore.
	SyncOnStart  bool   `json:"autoSyncOnStart" yaml:"autoSyncOnStart"`
	DelayMS      int64  `json:"autoSyncDelayMs" yaml:"autoSyncDelayMs"`
	dsh.Settings `yaml:",inline"`
}

// Defaults returns the default config.
func Defaults() Config {
	return Config{Enabled: true, SyncOnStart: true, DelayMS: 4000, Settings: dsh.Defaults()}
}

// Validate refuses values that are invalid.
func (c Config) Validate() error {
	const maxDelayMS = 1<<31 - 1 // A longer timer fires at once in Node.
	if c.DelayMS < 0 || c.DelayMS > maxDelayMS {
		return errors.New("--sync-delay takes a time of up to 24 days, such as 4s")
	}
	return c.Settings.Validate()
}

// A Change is one step of an install or a removal.
type Change struct {
	Action string `json:"action"` // "add", "update" or "remove".
	Path   string `json:"path"`

	text string
}

func patchPath(home string) string { return filepath.Join(home, "cordis.patch.yml") }
func codeDir(home string) string   { return filepath.Join(home, "profiles", ".lore") }
func entryPath(home string) string { return filepath.Join(codeDir(home), bridge.PluginEntry) }

// CurrentConfig returns what an install starts from: the installed config, else that of dsh-opencode-session-sync, else
// the defaults.
func CurrentConfig(home string) (Config, error) {
	config := Defaults()
	patch, err := readPatch(patchPath(home))
	if err != nil {
		return config, err
	}
	if patch.ours != nil {
		entry, err := patch.entry()
		return entry.Config, err
	}
	path := filepath.Join(home, "opencode-session-sync.json")
	text, err := read(path)
	if err != nil || text == "" {
		return config, err
	}
	if err := json.Unmarshal(host.Decode([]byte(text)), &config); err != nil {
		return config, fmt.Errorf("cannot take over the settings in %s: %w; repair or remove that file", path, err)
	}
	return config, nil
}

// PlanInstall returns the changes that install the plugin with a config, or bring it up to date.
func PlanInstall(home string, config Config) ([]Change, error) {
	patch, err := readPatch(patchPath(home))
	if err = cmp.Or(config.Validate(), err, checkNoOtherSyncPlugin(home)); err != nil {
		return nil, err
	}
	patched, err := patch.with(entry{ID: entryID, Name: entryPath(home), Config: config})
	if err != nil {
		return nil, err
	}
	// The patch comes last: a running DSH loads the files as soon as it names them.
	return differences(append(codeFiles(home), Change{Path: patch.path, text: patched}))
}

// PlanRemoval returns the changes that remove the plugin. Imported sessions and the ledger stay.
func PlanRemoval(home string) ([]Change, error) {
	patch, err := readPatch(patchPath(home))
	if err != nil {
		return nil, err
	}
	var wanted []Change
	if patch.ours != nil { // The patch comes first: DSH does not start if it names a missing file.
		text, err := patch.without()
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, Change{Path: patch.path, text: text})
	}
	for _, file := range codeFiles(home) {
		wanted = append(wanted, Change{Path: file.Path})
	}
	return differences(wanted)
}

// Apply makes the changes, in order.
func Apply(home string, changes []Change) error {
	for _, change := range changes {
		if err := change.apply(); err != nil {
			return err
		}
	}
	_ = os.Remove(codeDir(home)) // Only if a removal has left it empty.
	return nil
}

func (c Change) apply() error {
	if c.Action == "remove" {
		return os.Remove(c.Path)
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(c.Path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o700); err != nil {
		return err
	}
	return host.WriteFile(c.Path, []byte(c.text), mode)
}

func codeFiles(home string) (files []Change) {
	sources := bridge.PluginFiles()
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		files = append(files, Change{Path: filepath.Join(codeDir(home), name), text: sources[name]})
	}
	return files
}

// differences keeps the files that are not as wanted, and names their actions. A file with no text is not wanted.
func differences(wanted []Change) ([]Change, error) {
	changes := []Change{}
	for _, change := range wanted {
		current, err := read(change.Path)
		switch {
		case err != nil:
			return nil, err
		case current == change.text:
			continue
		case current == "":
			change.Action = "add"
		case change.text == "":
			change.Action = "remove"
		default:
			change.Action = "update"
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// read returns a file's text, or "" if there is no such file.
func read(path string) (string, error) {
	data, err := host.ReadFile(path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return string(data), err
}
