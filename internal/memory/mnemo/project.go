package mnemo

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// ProjectID returns the id that mnemo knows a project by: the one given, or else the one in its .mnemo file. mnemo
// asks importers never to guess it.
func ProjectID(root, given string) (string, error) {
	id, source := given, "--project"
	if id == "" {
		source = filepath.Join(root, ".mnemo")
		if host.Exists(source) && !host.Within(root, host.RealPath(source)) {
			return "", fmt.Errorf("%s is a link out of the project; name the project with --project ID", source)
		}
		data, err := host.ReadFile(source, 1<<20)
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf(
				`%s has no .mnemo file; run "mnemo init" there, or name the project with --project ID`, root)
		}
		var marker struct{ ID string }
		if err == nil {
			err = json.Unmarshal(host.Decode(data), &marker)
		}
		if err != nil {
			return "", fmt.Errorf(
				`%s is not a mnemo marker (%w); run "mnemo init", or name the project with --project ID`, source, err)
		}
		id = marker.ID
	}
	if id == "" || strings.Trim(strings.ToLower(id), "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
		return "", fmt.Errorf(`%s: %q is not a mnemo project id, which holds only `+
			`letters, digits, "-", "_" and "."; "mnemo init" makes one`, source, id)
	}
	return id, nil
}
