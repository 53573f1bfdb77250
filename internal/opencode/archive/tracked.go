package archive

import (
	"context"
	"fmt"
	"time"

	"github.com/lore/lore/internal/base/repository"
	"github.com/lore/lore/internal/opencode/archive/journal"
)

const gitTimeout = 30 * time.Second

// refuseTrackedSecrets fails if a restored secret would go into a file that git would commit, as it does where the
// config folder links into a repository of dotfiles.
func (i *importer) refuseTrackedSecrets(ctx context.Context) error {
	for _, item := range i.plan.Files {
		if item.write == nil || !item.Secrets || i.SecretsInGit {
			continue
		}
		file := journal.Resolve(item.write.path)
		env := i.Env
		if env.Dir = repository.Around(file).Top; env.Dir == "" {
			continue
		}
		asking, cancel := context.WithTimeout(ctx, gitTimeout)
		_, err := repository.Git(asking, env, "", "check-ignore", "--quiet", "--", file)
		doubt := "does not ignore it"
		if asking.Err() != nil {
			doubt = fmt.Sprintf("did not say within %v whether it ignores it", gitTimeout)
		}
		if cancel(); err != nil {
			return fmt.Errorf("restored secrets would go into %s, and the git repository at %s %s; "+
				"import without restoring them and set the variables, or add --allow-secrets-in-git",
				env.Tilde(file), env.Tilde(env.Dir), doubt)
		}
	}
	return nil
}
