package upgrade

import (
	"context"
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/opencode/upgrade/convert"
)

// CheckAround is [Check] for the setup that a file or folder belongs to. For the user's own config, that is the setup
// of the repository that env.Dir is in, if any.
func CheckAround(ctx context.Context, env host.Env, path string) (Result, error) {
	dir := path
	if !host.IsDir(path) {
		dir = filepath.Dir(path)
	}
	for _, above := range host.Upward(dir, "") {
		if !convert.IsConfigFolder(env, above) {
			continue
		}
		switch dir = above; {
		case filepath.Base(above) == ".opencode" && filepath.Dir(above) != env.Home:
			dir = filepath.Dir(above)
		case repository.Around(env.Dir).Top != "":
			dir = env.Dir
		}
		break
	}
	env.Dir = dir
	return Check(ctx, env, Options{})
}
