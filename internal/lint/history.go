package lint

import (
	"path/filepath"
	"slices"
	"strings"
)

// A history tells whether a line of guidance is older than the removal of a path. It remembers git's answers, since
// one commit often removes many of the paths that a file names.
type history struct {
	*linter
	answers map[string]string
}

// outlived reports whether a guidance file already had a line when the project last had a path.
func (h history) outlived(guide, line, path string) bool {
	if h.git("ls-tree", "--full-tree", "HEAD", "--", path) != "" {
		return true // The removal is not committed yet.
	}
	removal := h.git("rev-list", "-n1", "HEAD", "--", path)
	if removal == "" {
		return false
	}
	lines := strings.Split(h.git("cat-file", "blob", removal+"^:"+guide), "\n")
	return slices.ContainsFunc(lines, func(old string) bool { return strings.TrimSpace(old) == strings.TrimSpace(line) })
}

// git returns what a command prints, or "" when it fails.
func (h history) git(args ...string) string {
	key := strings.Join(args, "\x00")
	if _, known := h.answers[key]; !known {
		// A partial clone would otherwise fetch what it lacks, with a program that the repository may name.
		env := h.env.With("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
		options := []string{"--git-dir", filepath.Join(h.project.Root, ".git"), "--literal-pathspecs"}
		out, _ := env.Command(h.ctx, "git", append(options, args...)...).Output()
		h.answers[key] = strings.TrimSpace(string(out))
	}
	return h.answers[key]
}
