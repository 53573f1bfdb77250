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

// git returns what a command prints in the checkout whose top is root, or "" when it fails: a checkout may have no
// origin or commit, and a machine no git.
func git(ctx context.Context, env host.Env, root string, args ...string) string {
	dir := filepath.Join(root, ".git")
	if _, err := os.Stat(dir); err != nil {
		return ""
	}
	env.Dir = root
	out, _ := Git(ctx, env, "", append([]string{"--git-dir", dir}, args...)...)
	return strings.TrimSpace(out)
}
