package repository

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// MergeBase returns the commit at which HEAD branched from ref, in the checkout that holds root. An error starts with
// "--since REF", and ends with the way out.
func MergeBase(ctx context.Context, env host.Env, root, ref string) (string, error) {
	env.Dir = root
	base, err := Git(ctx, env, "", "merge-base", "--end-of-options", ref, "HEAD")
	switch {
	case errors.Is(err, errOtherOwner):
		return "", fmt.Errorf("cannot compare with %s: %w", ref, err)
	case err != nil:
		const advice = "name a branch or commit that shares history with HEAD (a shallow clone needs more of it)"
		return "", fmt.Errorf("cannot compare with %s: %w; %s", ref, err, advice)
	}
	return strings.TrimSpace(base), nil
}
