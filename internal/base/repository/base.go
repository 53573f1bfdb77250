package repository

import (
	"context"
	"errors"
	"fmt"
	"slices"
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
		return "", fmt.Errorf("--since %s: %w", ref, err)
	case err != nil:
		const advice = "name a branch or commit that shares history with HEAD (a shallow clone needs more of it)"
		return "", fmt.Errorf("--since %s: %w; %s", ref, err, advice)
	}
	return strings.TrimSpace(base), nil
}

// Renames maps the files below root that have moved since a commit to their old names. Both are relative to root. A
// move counts once it is staged.
func Renames(ctx context.Context, env host.Env, root, commit string) (map[string]string, error) {
	env.Dir = root
	// With -B, a file that left a link in its place is listed as a copy.
	out, err := Git(ctx, env, "", "diff-index", "--cached", "--relative", "--name-status", "-z", "-B", "-M",
		"--diff-filter=RC", "--end-of-options", commit, "--")
	if err != nil {
		return nil, fmt.Errorf("%w; a partial clone needs that commit's files, so clone without --filter", err)
	}
	oldNames := map[string]string{}
	for change := range slices.Chunk(records(out), 3) { // The status, the old name and the new.
		if len(change) == 3 {
			oldNames[change[2]] = change[1]
		}
	}
	return oldNames, nil
}
