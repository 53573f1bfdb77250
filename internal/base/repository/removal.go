package repository

import (
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// Outlived returns a test of whether a file already had a line when the checkout last had a path. The test remembers
// git's answers, since one commit often removes many of the paths that a file names.
func Outlived(ctx context.Context, env host.Env, root string) func(file, line, path string) bool {
	answers := map[string]string{}
	ask := func(args ...string) string {
		key := strings.Join(args, "\x00")
		if _, known := answers[key]; !known {
			answers[key] = git(ctx, env, root, append([]string{"--literal-pathspecs"}, args...)...)
		}
		return answers[key]
	}
	return func(file, line, path string) bool {
		if ask("ls-tree", "--full-tree", "HEAD", "--", path) != "" {
			return true // The removal is not committed yet.
		}
		removal := ask("rev-list", "-n1", "HEAD", "--", path)
		return removal != "" && slices.ContainsFunc(strings.Split(ask("cat-file", "blob", removal+"^:"+file), "\n"), func(old string) bool {
			return strings.TrimSpace(old) == strings.TrimSpace(line)
		})
	}
}
