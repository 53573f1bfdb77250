package dsh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

// SettingsName is the name of the settings file in lore's store folder.
const SettingsName = "sessions.jsonc"

// A SettingsFile steers the runs that a user starts, as the plugin's config steers the plugin's. It has the same keys,
// and says where DSH is.
type SettingsFile struct {
	Settings
	Workspace string `json:"workspace"`
	Home      string `json:"dshHome"`
	Dir       string `json:"dshDir"`

	Unknown []string `json:"-"` // Keys that mean nothing, here or to the plugin.
}

// ReadSettings returns the defaults, with what the file at path sets.
func ReadSettings(path string) (SettingsFile, error) {
	file := SettingsFile{Settings: Defaults()}
	data, err := host.ReadFile(path, config.MaxSize)
	if err != nil {
		return file, fmt.Errorf("%s: %w", path, host.Cause(err))
	}
	doc, err := config.Parse(host.Decode(data))
	if err != nil {
		return file, fmt.Errorf("%s: %w", path, err)
	}
	var known map[string]any
	defaults, _ := json.Marshal(file) // It holds only strings, numbers and booleans.
	_ = json.Unmarshal(defaults, &known)
	for _, member := range doc.Root.Members() {
		one, _ := json.Marshal(map[string]any{member.Key: member.Value()}) // A failure shows in the next step.
		switch {
		case slices.Contains([]string{"enabled", "autoSyncOnStart", "autoSyncDelayMs", "command"}, member.Key):
		case known[member.Key] == nil:
			file.Unknown = append(file.Unknown, member.Key)
		case json.Unmarshal(one, &file) != nil || file.Validate() != nil:
			return file, fmt.Errorf("%s: line %d: %s takes %s",
				path, member.Line, member.Key, kindOf(known[member.Key]))
		}
	}
	return file, nil
}

func kindOf(value any) string {
	switch value.(type) {
	case bool:
		return "true or false"
	case float64:
		return "a whole number, 0 or more"
	}
	return "a text in double quotes"
}

// Remember writes DSH's home and install folder, those that are not empty, into the settings file at path. The rest of
// the file stays as it is.
func Remember(path, home, dir string) (changed bool, err error) {
	data, err := host.ReadFile(path, config.MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	doc, err := config.Parse(data)
	if err != nil {
		return false, err
	}
	for _, setting := range [][2]string{{"dshHome", home}, {"dshDir", dir}} {
		if key, value := setting[0], setting[1]; value != "" && doc.Root.Get(key).Str() != value {
			doc.Root.Set(key, jsonc.NewString(value))
			changed = true
		}
	}
	if !changed {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	return true, host.WriteFile(path, doc.Bytes(), 0o600)
}
