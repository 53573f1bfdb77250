package pathmap

import (
	"cmp"
	"context"
	"crypto/sha1"
	"fmt"
	"net/url"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
)

// Identify returns OpenCode's project ID for a folder of this machine, and its origin and root commit if it has them.
func Identify(ctx context.Context, env host.Env, dir string) Project {
	project := Project{Source: dir}
	if top := repository.Around(dir).Top; IsDir(dir) && top != "" {
		project.Origin = NormalOrigin(repository.Origin(ctx, env, top))
		project.RootCommit = repository.RootCommit(ctx, env, top)
	}
	project.ID = cmp.Or(project.RootCommit, folderID(dir))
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
	before, after, hasColon := strings.Cut(remote, ":")
	if parsed, err := url.Parse(remote); err == nil && parsed.Host != "" {
		server, path = parsed.Hostname(), parsed.Path
	} else if hasColon && !strings.Contains(remote, "://") && !IsAbs(remote) {
		server, path = before[strings.LastIndexByte(before, '@')+1:], after
	}
	if server == "" {
		return ""
	}
	return strings.ToLower(server) + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git")
}
