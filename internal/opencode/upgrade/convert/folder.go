package convert

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

// A Setup is the conversion of the configs and Markdown agents of one folder.
type Setup struct {
	Plans  []*Plan
	Failed []Failure
	Notes  []string
}

// A Failure is a file that stays as it is.
type Failure struct {
	Path string
	Err  error
}

// Folder plans the conversion of a project's setup, or of a config folder. It takes nothing outside dir. v2 reads both
// syntaxes, so a file that cannot be converted does not hold up the others.
func Folder(env host.Env, dir string) (*Setup, error) {
	setup := &Setup{Notes: []string{}}
	folders := []config.Dir{{Path: filepath.Join(dir, ".opencode")}}
	if IsConfigFolder(env, dir) {
		folders = []config.Dir{{Path: dir}}
	} else if agents := (config.Dir{Path: dir}).Agents(); len(agents) > 0 {
		setup.Notes = append(setup.Notes, fmt.Sprintf("%s and the files beside it stay as they are, since this is not "+
			"OpenCode's config folder. If it is, set OPENCODE_CONFIG_DIR to it.", env.Tilde(agents[0].Path)))
	}
	var paths, seen []string
	for _, folder := range []string{dir, folders[0].Path} {
		paths = append(paths, filepath.Join(folder, "opencode.json"), filepath.Join(folder, "opencode.jsonc"))
	}
	for _, agent := range folders[0].Agents() {
		paths = append(paths, agent.Path)
	}
	for _, path := range paths {
		if !host.Exists(path) || slices.Contains(seen, host.RealPath(path)) {
			continue
		}
		seen = append(seen, host.RealPath(path))
		if plan, err := File(env, path); err != nil {
			setup.Failed = append(setup.Failed, Failure{path, err})
		} else {
			setup.Plans = append(setup.Plans, plan)
		}
	}
	if len(seen) == 0 {
		return nil, errors.New("there is no opencode.json or .opencode here; name a project, a config folder or a file")
	}
	return setup, nil
}

// IsConfigFolder reports whether OpenCode looks for agents directly in dir.
func IsConfigFolder(env host.Env, dir string) bool {
	folders, resolved := config.Locate(env), host.RealPath(dir)
	return resolved == host.RealPath(folders.Config) || resolved == host.RealPath(folders.DefaultConfig) ||
		filepath.Base(dir) == ".opencode" ||
		filepath.Base(dir) == "opencode" && filepath.Base(filepath.Dir(dir)) == ".config"
}

// Apply converts each file. One that cannot be written joins the failures.
func (s *Setup) Apply() {
	s.Plans = slices.DeleteFunc(s.Plans, func(plan *Plan) bool {
		err := plan.Apply()
		if err != nil {
			s.Failed = append(s.Failed, Failure{plan.Path, err})
		}
		return err != nil
	})
}
