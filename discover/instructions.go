package discover

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/config"
)

const projectConfigOff = "a variable (OPENCODE_DISABLE_PROJECT_CONFIG or OPENCODE_CONFIG_PROJECT_DISABLE) " +
	"turns off the project's files"

// isOpenCodeConfig reports whether a folder's entry may hold an "instructions" array.
func isOpenCodeConfig(name string) bool {
	return name == "opencode.json" || name == "opencode.jsonc" || name == ".opencode"
}

// instructions returns the entries of the "instructions" arrays of OpenCode's config, in its order.
func (w *walk) instructions(version config.Version) []config.Entry {
	env := w.env
	env.Dir = w.dir
	// A scan knows which folders have a config. The others share the answer of the nearest one above them.
	for w.names != nil && env.Dir != w.Root && !slices.ContainsFunc(w.names[env.Dir], isOpenCodeConfig) {
		env.Dir = filepath.Dir(env.Dir)
	}
	return once(w.survey, w.agent.name, env.Dir, func() []config.Entry {
		var setup *config.Setup
		outcome := "OpenCode passes over"
		if version == config.V2 {
			setup = config.LoadV2(env)
		} else {
			setup, outcome = config.LoadV1(env, w.checkout(env.Dir).Top), "OpenCode 1 will not start with"
		}
		for _, source := range setup.Sources {
			if w.isForeign(source.Path) {
				w.warn(fmt.Sprintf("%s %v", w.show(source.Path), ErrOutside))
			} else if source.Err != nil {
				w.warn(secret.Hide(fmt.Sprintf("%s %s: %v", outcome, w.show(source.Path), source.Err)))
			}
		}
		return slices.DeleteFunc(setup.Instructions(),
			func(entry config.Entry) bool { return w.isForeign(entry.Source.Path) })
	})
}

// matchInstruction returns the files that an entry names. A relative pattern is tried in each of bases, in order.
// Messages quote the entry as it is written, and never what a placeholder in it stands for.
func (w *walk) matchInstruction(entry config.Entry, pattern string, bases []string) (candidates []candidate) {
	written, source := secret.Hide(entry.Written()), w.show(entry.Source.Path)
	if strings.HasPrefix(pattern, "https://") || strings.HasPrefix(pattern, "http://") {
		w.miss(written, "a URL in "+source+"; OpenCode fetches it, and lore does not")
		return nil
	}
	common := candidate{reason: "named by instructions in " + source, origin: byUser}
	if entry.Source.Layer == config.Project {
		common.dir = filepath.Dir(entry.Source.Path)
		if filepath.Base(common.dir) == ".opencode" {
			common.dir = filepath.Dir(common.dir)
		}
		if host.Within(w.Root, common.dir) {
			common.origin = byProject
		}
	}
	pattern = w.expandHome(pattern)
	if filepath.IsAbs(pattern) {
		bases = []string{""}
	}
	label := fmt.Sprintf("%q in %s", written, source)
	for _, base := range bases {
		for _, path := range w.globFrom(base, bases[len(bases)-1], filepath.ToSlash(pattern), label) {
			c := common
			c.path = path
			// A file that is found from a folder below the config's governs only that folder.
			if host.Within(w.Root, base) && len(base) > len(c.dir) {
				c.dir = base
			}
			candidates = append(candidates, c)
		}
	}
	if len(candidates) == 0 {
		w.miss(written, "in instructions in "+source+", but no file matches")
		isNotCheckedOut := func(base string) bool { return w.isNotCheckedOut(w.name(filepath.Join(base, pattern))) }
		if common.dir == w.dir && !slices.ContainsFunc(bases, isNotCheckedOut) {
			message := fmt.Sprintf("the instructions entry %q matches no file", written)
			broken := Broken{Name: w.name(entry.Source.Path), Line: entry.Line, Message: message}
			if filepath.IsLocal(written) {
				broken.Target = w.name(filepath.Join(common.dir, written))
			}
			w.broken = append(w.broken, broken)
		}
	}
	return candidates
}

// globFrom returns the files that a pattern matches from base. To walk the disk only once, a pattern that starts
// with ** is matched from top, a folder that holds base, and the matches outside base are dropped.
func (w *walk) globFrom(base, top, pattern, label string) []string {
	if !strings.HasPrefix(pattern, "**/") || base == top {
		return w.glob(base, pattern, label)
	}
	matches := slices.Clone(w.glob(top, pattern, label))
	return slices.DeleteFunc(matches, func(path string) bool { return !host.Within(base, path) })
}
