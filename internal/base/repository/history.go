package repository

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// Origin returns the URL of the remote "origin" of the checkout whose top is root, without credentials, or "".
func Origin(ctx context.Context, env host.Env, root string) string {
	origin := git(ctx, env, root, "config", "--local", "--get", "remote.origin.url")
	if !strings.Contains(origin, "://") {
		return origin // A path, or user@host:path.
	}
	address, err := url.Parse(origin)
	if err != nil {
		return ""
	}
	address.User, address.RawQuery = nil, ""
	return address.String()
}

// RootCommit returns the first commit of the checkout whose top is root, or "". Of several, it is the one that sorts
// first, as in OpenCode's project ids. It reads the whole history, so keep the answer.
func RootCommit(ctx context.Context, env host.Env, root string) string {
	commits := strings.Fields(git(ctx, env, root, "rev-list", "--max-parents=0", "HEAD", "--"))
	if len(commits) == 0 {
		return ""
	}
	return slices.Min(commits)
}

// FormerFiles returns the files of the last commit, and those that recent commits deleted or renamed.
func FormerFiles(ctx context.Context, env host.Env, root string) []string {
	list := git(ctx, env, root, "ls-tree", "-r", "-z", "--name-only", "--full-tree", "HEAD") +
		recentLog(ctx, env, root, ".", "-z", "--name-only", "--diff-filter=D")
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

// FormerLines returns the lines of a file in the last commit, and those that recent commits took out of it.
func FormerLines(ctx context.Context, env host.Env, root, file string) []string {
	lines := strings.Split(git(ctx, env, root, "cat-file", "blob", "HEAD:"+file), "\n")
	for line := range strings.Lines(recentLog(ctx, env, root, file, "--patch", "--unified=0", "--no-color", "--no-textconv", "--no-ext-diff")) {
		if removed, ok := strings.CutPrefix(line, "-"); ok {
			lines = append(lines, removed)
		}
	}
	return lines
}

// recentLog returns the changes to a path in the last 2,000 commits of the main line, and in those merged into them.
func recentLog(ctx context.Context, env host.Env, root, path string, options ...string) string {
	older := strings.Fields(git(ctx, env, root, "rev-list", "--first-parent", "--skip=2000", "-n1", "HEAD", "--"))
	log := []string{"--literal-pathspecs", "log", "--format=", "--full-history", "--no-renames", "--no-show-signature"}
	return git(ctx, env, root, slices.Concat(log, options, []string{"HEAD", "--not"}, older, []string{"--", path})...)
}

// git returns what a command prints, or "" when it fails: a checkout may have no origin or commit, and a machine no git.
func git(ctx context.Context, env host.Env, root string, args ...string) string {
	dir := filepath.Join(root, ".git")
	if _, err := os.Stat(dir); err != nil {
		return ""
	}
	out, _ := Git(ctx, env, "", append([]string{"--git-dir", dir}, args...)...)
	return strings.TrimSpace(out)
}
