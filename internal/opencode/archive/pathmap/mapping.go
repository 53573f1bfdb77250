package pathmap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/lore/lore/internal/base/host"
)

// A Mapping is the file beside an archive that remembers where an earlier import put each project.
type Mapping struct {
	Version  int              `json:"version"`
	Projects map[string]Place `json:"projects"` // By project ID.

	path    string
	changed bool
}

// LoadMapping reads the mapping file of an archive, which need not exist.
func LoadMapping(archive string) (*Mapping, error) {
	m := &Mapping{Version: 1, path: archive + ".mapping.json"}
	data, err := host.ReadFile(m.path, 16<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(host.Decode(data), m); err != nil {
		return nil, fmt.Errorf("%s: %w; mend or delete this mapping file", m.path, err)
	}
	if m.Version != 1 {
		return nil, fmt.Errorf("%s is of version %d, and this lore reads version 1; update lore, or delete the file",
			m.path, m.Version)
	}
	return m, nil
}

// find passes over a folder that was only a fallback, so that a clone made since then is still found.
func (m *Mapping) find(project Project) string {
	if m == nil {
		return ""
	}
	for _, id := range append([]string{project.ID}, slices.Sorted(maps.Keys(m.Projects))...) {
		place := m.Projects[id]
		if place.Target != "" && place.Method != ByFallback &&
			(id == project.ID || place.Source == project.Source && place.Source != "") {
			return place.Target
		}
	}
	return ""
}

// Record notes where a project went.
func (m *Mapping) Record(project Project, place Place) {
	id := cmp.Or(project.ID, folderID(project.Source))
	if place.Target == "" || m.find(project) == place.Target || m.Projects[id] == place {
		return
	}
	if m.Projects == nil {
		m.Projects = map[string]Place{}
	}
	for other, earlier := range m.Projects {
		if earlier.Source == place.Source && place.Source != "" {
			m.Projects[other] = place
		}
	}
	m.Projects[id], m.changed = place, true
}

// Save writes the file, if anything new was recorded.
func (m *Mapping) Save() error {
	if !m.changed {
		return nil
	}
	return host.WriteJSON(m.path, m, 0o600)
}
