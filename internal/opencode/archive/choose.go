package archive

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/ocm"
)

// This file has --include and --exclude.

func (e *exporter) checkExcludes() error {
	for _, pattern := range e.Exclude {
		if !doublestar.ValidatePattern(filepath.ToSlash(pattern)) || pattern == "" {
			return fmt.Errorf("--exclude %q is not a pattern such as 'skills/draft-*' or '~/.claude/skills'", pattern)
		}
	}
	return nil
}

// excluded reports whether a pattern matches a file or a folder above it, and names it if so.
func (e *exporter) excluded(file carried) bool {
	for _, pattern := range e.Exclude {
		if matches(filepath.ToSlash(pattern), file, e.Env) {
			e.matched[pattern] = true
			e.leave(file.name, "excluded by "+pattern)
			return true
		}
	}
	return false
}

// matches tries a pattern on the member's name and on the source's path. One without a slash matches at any depth.
func matches(pattern string, file carried, env host.Env) bool {
	spellings := []string{file.name, label(file.name)}
	if pattern = path.Clean(pattern); !strings.Contains(pattern, "/") {
		pattern, spellings = "**/"+pattern, spellings[1:]
	} else {
		spellings = append(spellings, filepath.ToSlash(file.path), filepath.ToSlash(env.Tilde(file.path)))
	}
	return slices.ContainsFunc(spellings, func(name string) bool {
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
	})
}

func (e *exporter) warnOfIdlePatterns() {
	for _, pattern := range e.Exclude {
		if !e.matched[pattern] {
			e.warnf("--exclude %s matches nothing that would be exported.", pattern)
		}
	}
}

// addIncluded adds what the user named. A relative path starts in the config folder, or else in the working directory.
func (e *exporter) addIncluded(ctx context.Context) error {
	for _, given := range e.Include {
		source := host.Env{Dir: e.ConfigDir, Home: e.Env.Home}.Expand(given)
		if !host.Exists(source) || strings.HasPrefix(filepath.ToSlash(given)+"/", "./") {
			source = e.Env.Expand(given)
		}
		var err error
		switch {
		case !host.Exists(source):
			err = errors.New("there is no such file in the config folder or here")
		case host.Within(source, e.Env.Home) || source != e.ConfigDir && host.Within(source, e.ConfigDir):
			err = errors.New("it holds the home or the config folder; name what the setup needs of it")
		default:
			err = e.addRelocated(ctx, e.placed(source))
		}
		if err != nil {
			return fmt.Errorf("--include %s: %w", given, err)
		}
	}
	return nil
}

// addRelocated adds a file or folder. If it moves into external/, an import is told where it came from.
func (e *exporter) addRelocated(ctx context.Context, file carried) error {
	e.noteRelocated(file)
	return e.addPath(ctx, TierConfig, file.name, file.path)
}

func (e *exporter) noteRelocated(file carried) {
	moved := ocm.Relocation{Source: file.path, Path: file.name}
	if e.pathOf(file.name) != file.path && !slices.Contains(e.manifest.Relocated, moved) {
		e.manifest.Relocated = append(e.manifest.Relocated, moved)
	}
}
