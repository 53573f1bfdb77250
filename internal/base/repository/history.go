package repository

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// A History tells what a folder of a checkout held at a commit and before it. Its paths are relative to that folder,
// with slashes. Without git or a repository, it is empty. It is not safe for concurrent use.
type History struct {
	folder string // From the top of the checkout.
	commit string
	ask    func(args ...string) string
}

// HistoryOf returns the history of root that leads to a commit, such as HEAD.
func HistoryOf(ctx context.Context, env host.Env, root, commit string) History {
	top := Around(root).Top
	folder, _ := filepath.Rel(top, root) // It fails only without a checkout.
	answers := map[string]string{}       // One commit often removes many of the paths that a guide names.
	return History{folder: filepath.ToSlash(folder), commit: commit, ask: func(args ...string) string {
		key := strings.Join(args, "\x00")
		if _, known := answers[key]; !known && top != "" {
			answers[key] = git(ctx, env, top, append([]string{"--literal-pathspecs"}, args...)...)
		}
		return answers[key]
	}}
}

// Files returns the files of the commit, and those that recent commits deleted or renamed.
func (h History) Files() []string {
	files := records(h.ask("ls-tree", "-r", "-z", "--name-only", "--full-tree", h.commit, "--", h.fromTop(".")))
	files = append(files, records(h.recentLog(".", "-z", "--name-only", "--diff-filter=D"))...)
	for i, file := range files {
		files[i] = strings.TrimPrefix(file, h.folder+"/")
	}
	return files
}

// Lines returns the lines of a file in the commit, and those that recent commits took out of it.
func (h History) Lines(file string) []string {
	lines := h.linesAt(h.commit, file)
	patches := h.recentLog(file, "--patch", "--unified=0", "--no-color", "--no-textconv", "--no-ext-diff")
	for line := range strings.Lines(patches) {
		if removed, ok := strings.CutPrefix(line, "-"); ok {
			lines = append(lines, removed)
		}
	}
	return lines
}

// Outlived reports whether a file already had a line when another path, now removed, last existed.
func (h History) Outlived(file, line, removed string) bool {
	if h.ask("ls-tree", "--full-tree", h.commit, "--", h.fromTop(removed)) != "" {
		return true // The removal is not committed yet.
	}
	removal := h.ask("rev-list", "-n1", h.commit, "--", h.fromTop(removed))
	return removal != "" && slices.ContainsFunc(h.linesAt(removal+"^", file), func(old string) bool {
		return strings.TrimSpace(old) == strings.TrimSpace(line)
	})
}

func (h History) fromTop(name string) string { return path.Join(h.folder, name) }

func (h History) linesAt(commit, file string) []string {
	return strings.Split(h.ask("cat-file", "blob", commit+":"+h.fromTop(file)), "\n")
}

// recentLog returns the changes to a path in the last 2,000 commits of the main line, and in those merged into them.
func (h History) recentLog(name string, options ...string) string {
	older := strings.Fields(h.ask("rev-list", "--first-parent", "--skip=2000", "-n1", h.commit, "--"))
	log := []string{"log", "--format=", "--full-history", "--no-renames", "--no-show-signature"}
	return h.ask(slices.Concat(log, options, []string{h.commit, "--not"}, older, []string{"--", h.fromTop(name)})...)
}
