package pathmap

import (
	"context"
	"crypto/sha1"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/host"
)

// Identify returns what OpenCode and the ladder know a folder of this machine by. Without git, it is only a folder.
func Identify(ctx context.Context, env host.Env, dir string) Project {
	project := Project{ID: folderID(dir), Source: dir, Origin: origin(ctx, env, dir)}
	if roots := rootCommits(ctx, env, dir); len(roots) > 0 {
		project.ID, project.RootCommit = roots[0], roots[0]
	}
	if project.Origin != "" {
		project.ID = originID(project.Origin)
	}
	return project
}

func folderID(dir string) string { return fmt.Sprintf("%x", sha1.Sum([]byte("directory:"+dir))) }

func originID(origin string) string {
	return fmt.Sprintf("%x", sha1.Sum([]byte("git-remote:"+origin)))
}

// NormalOrigin reduces a remote's address to host/path, on which SSH and HTTPS agree and which holds no password. It
// returns "" for a local path.
func NormalOrigin(remote string) string {
	var server, path string
	if parsed, err := url.Parse(remote); err == nil && parsed.Host != "" {
		server, path = parsed.Hostname(), parsed.Path
	} else if before, after, ok := strings.Cut(remote, ":"); ok && !strings.Contains(remote, "://") && !IsAbs(remote) {
		server, path = before[strings.LastIndexByte(before, '@')+1:], after
	}
	if server == "" {
		return ""
	}
	return strings.ToLower(server) + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git")
}

func origin(ctx context.Context, env host.Env, dir string) string {
	return NormalOrigin(git(ctx, env, dir, "remote", "get-url", "origin"))
}

func rootCommits(ctx context.Context, env host.Env, dir string) []string {
	return slices.Sorted(strings.FieldsSeq(git(ctx, env, dir, "rev-list", "--max-parents=0", "HEAD", "--")))
}

// git returns "" for any failure. The commands used here run nothing that a repository configures.
func git(ctx context.Context, env host.Env, dir string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	env.Dir = dir
	env.Vars = slices.DeleteFunc(slices.Clone(env.Vars), func(entry string) bool { return strings.HasPrefix(entry, "GIT_DIR=") })
	out, err := env.With("GIT_NO_LAZY_FETCH=1").Command(ctx, "git", args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}
