package discover

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/discover/internal/glob"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/opencode/config"
)

// globBudget is how many directory entries all the globs of one survey may visit.
const globBudget = 1_000_000

// A survey is the access to the files that all the walks of one call share. It caches every result, so that a chain
// for each of a project's folders costs little more than one chain.
type survey struct {
	*Project
	ctx      context.Context
	cache    map[cacheKey]any
	budget   glob.Budget
	names    map[string][]string // What a scan found in each folder; nil without one.
	warnings []string
}

type cacheKey struct{ topic, subject string }

func (p *Project) survey(ctx context.Context) *survey {
	return &survey{Project: p, ctx: ctx, cache: map[cacheKey]any{}, budget: globBudget}
}

// once calls find the first time that it is given a topic and subject, and returns that result from then on.
func once[T any](s *survey, topic, subject string, find func() T) T {
	key := cacheKey{topic, subject}
	if result, ok := s.cache[key]; ok {
		return result.(T)
	}
	result := find()
	s.cache[key] = result
	return result
}

func (s *survey) warn(message string) {
	once(s, "warning", message, func() bool {
		s.warnings = append(s.warnings, message)
		return true
	})
}

// A node is what a path leads to.
type node struct {
	path    string      // With links resolved.
	info    fs.FileInfo // Nil if it leads nowhere.
	link    bool        // Its last component is a link.
	linkErr error       // Why a link leads nowhere.
}

func (n node) exists() bool { return n.info != nil }
func (n node) isDir() bool  { return n.exists() && n.info.IsDir() }
func (n node) isFile() bool { return n.exists() && n.info.Mode().IsRegular() }

// isSame reports whether two nodes are one file, be it through a link or in another letter case.
func (n node) isSame(other node) bool {
	return n.exists() && (n.path == other.path || os.SameFile(n.info, other.info))
}

// look follows a path without opening it. A relative path, which [survey.home] gives without a home, does not exist.
func (s *survey) look(path string) node {
	return once(s, "node", path, func() node {
		info, err := s.env.Files.Lstat(path)
		switch dir := filepath.Dir(path); {
		case err != nil || !filepath.IsAbs(path):
			return node{}
		case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0:
			info, err = s.env.Files.Stat(path)
			if err != nil {
				return node{linkErr: err}
			}
			return node{path: s.env.Files.RealPath(path), info: info, link: true}
		case dir == path || dir == s.Root || s.names[dir] != nil: // A scan follows no link.
			return node{path: path, info: info}
		default:
			return node{path: filepath.Join(s.look(dir).path, filepath.Base(path)), info: info}
		}
	})
}

// checkout returns the git working tree that holds dir.
func (s *survey) checkout(dir string) repository.Checkout {
	if s.names != nil && host.Within(s.Root, dir) {
		dir = s.Root // A scan enters no nested repository.
	}
	return once(s, "checkout", dir, func() repository.Checkout {
		checkout, final := repository.At(dir)
		if parent := filepath.Dir(dir); !final && parent != dir {
			return s.checkout(parent)
		}
		return checkout
	})
}

// notCheckedOut returns the sorted names of the project's files that a sparse checkout leaves off the disk.
func (s *survey) notCheckedOut() []string {
	return once(s, "sparse", "", func() []string { return repository.LeftOut(s.ctx, s.env, s.Root) })
}

// isNotCheckedOut reports whether a glob, relative to the project, matches such a file.
func (s *survey) isNotCheckedOut(pattern string) bool {
	return glob.Valid(pattern) && slices.ContainsFunc(s.notCheckedOut(), func(name string) bool {
		return doublestar.MatchUnvalidated(pattern, name)
	})
}

// nearest returns the closest folder at or above dir that holds one of the names, or "".
func (s *survey) nearest(dir string, names ...string) string {
	for _, dir := range host.Upward(dir, "") {
		if slices.ContainsFunc(names, func(name string) bool { return s.look(filepath.Join(dir, name)).exists() }) {
			return dir
		}
	}
	return ""
}

// glob returns the files that a pattern matches from dir, sorted. Label names the pattern in a warning.
func (s *survey) glob(dir, pattern, label string) []string {
	if !strings.ContainsAny(pattern, "*?[{") {
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(dir, pattern)
		}
		if n := s.look(filepath.Clean(pattern)); n.isDir() || !n.exists() {
			return nil
		}
		return []string{filepath.Clean(pattern)}
	}
	return once(s, "glob "+pattern, dir, func() []string {
		paths, err := s.budget.Find(s.ctx, s.env.Files, dir, pattern)
		if err != nil {
			s.warn(label + " " + err.Error())
		}
		return slices.DeleteFunc(paths, func(path string) bool { return s.look(path).isDir() })
	})
}

// json returns an agent's settings file. One that is absent or broken gives nil, in which every lookup is empty.
func (s *survey) json(path string) *jsonc.Node {
	if !s.look(path).exists() {
		return nil
	}
	return once(s, "json", path, func() *jsonc.Node {
		if s.isForeign(path) {
			s.warn(s.show(path) + " " + ErrOutside.Error())
			return nil
		}
		doc, err := config.ReadFrom(s.env.Files, path)
		if err != nil {
			s.warn(s.show(path) + " cannot be read as JSON, so its settings are left out")
			return nil
		}
		return doc.Root
	})
}

// isForeign reports whether a settings file of the project is a link out of it. A project that holds the home folder
// has the user's own files, which may lead anywhere.
func (s *survey) isForeign(path string) bool {
	return !host.Within(s.Root, s.realHome) && s.leadsOutside(s.env.Files, s.Root, path)
}

// texts returns a setting that is a string or a list of strings.
func texts(setting *jsonc.Node) (list []string) {
	for _, item := range append([]*jsonc.Node{setting}, setting.Items()...) {
		if item.Is(jsonc.String) {
			list = append(list, item.Text)
		}
	}
	return list
}

// systemFolder returns the folder in which an administrator keeps an agent's files on this operating system.
func systemFolder(linux, macOS, windows string) string {
	return cmp.Or(map[string]string{"darwin": macOS, "windows": windows}[runtime.GOOS], linux)
}

// home returns a path below the home directory. Without a home it is relative, and look finds nothing there.
func (s *survey) home(path string) string { return filepath.Join(s.env.Home, path) }

// folder returns the folder that a variable names, or else the given one below the home directory.
func (s *survey) folder(variable, fallback string) string {
	if dir := s.env.Get(variable); dir != "" {
		return s.env.Abs(s.expandHome(dir))
	}
	return s.home(fallback)
}

// expandHome replaces a leading "~/" with the home directory.
func (s *survey) expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok && s.env.Home != "" {
		return s.home(rest)
	}
	return path
}
