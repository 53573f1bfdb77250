package permission

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

const externalDirectory = "external_directory"

// A request is what OpenCode looks up in the rules.
type request struct{ action, resource string }

// requests returns the lookups that a tool makes for a call, in its order.
func (r *Rules) requests(action, resource string) ([]request, error) {
	switch action {
	case "shell", "bash":
		return r.shellRequests(action, resource)
	case "read", "edit":
		return r.fileRequests(action, r.absolute(resource)), nil
	case externalDirectory:
		if path := r.absolute(resource); host.IsDir(path) {
			return []request{external(path)}, nil
		} else if strings.HasPrefix(resource, "~/") || strings.HasPrefix(resource, "../") {
			resource = filepath.ToSlash(path)
		}
	}
	return []request{{action, resource}}, nil
}

func (r *Rules) shellRequests(action, line string) (requests []request, err error) {
	split := splitV2
	if r.Setup.Version == config.V1 {
		split = splitV1
	}
	commands, paths, err := split(line)
	for _, path := range paths {
		if path = r.absolute(path); r.inside(path) {
			continue
		}
		if r.Setup.Version == config.V1 { // v2 gathers only the arguments of cd, which are folders.
			path = folderOf(path)
		}
		requests = append(requests, external(path))
	}
	for _, command := range commands {
		requests = append(requests, request{action, command})
	}
	seen := map[request]bool{}
	return slices.DeleteFunc(requests, func(q request) bool {
		repeated := seen[q]
		seen[q] = true
		return repeated
	}), err
}

func (r *Rules) fileRequests(action, path string) (requests []request) {
	base := r.start
	if !r.inside(path) {
		requests, base = append(requests, external(folderOf(path))), ""
	}
	// v1 names every file from the top of the repository, or else of the disk, even one that lies outside.
	if r.Setup.Version == config.V1 {
		if base = r.root; base == "" {
			base = filepath.VolumeName(path) + string(filepath.Separator)
		}
	}
	if relative, err := filepath.Rel(base, path); err == nil {
		path = relative
	}
	return append(requests, request{action, filepath.ToSlash(path)})
}

func external(dir string) request {
	return request{externalDirectory, filepath.ToSlash(filepath.Join(dir, "*"))}
}

func (r *Rules) absolute(path string) string {
	return host.Env{Dir: r.start, Home: r.home}.Expand(path)
}

func (r *Rules) inside(path string) bool {
	return host.Within(r.start, path) || r.root != filepath.Dir(r.root) && host.Within(r.root, path)
}

func folderOf(path string) string {
	if host.IsDir(path) {
		return path
	}
	return filepath.Dir(path)
}
