package repository

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// A TrackedFile is a file, link or submodule of a commit.
type TrackedFile struct {
	Path   string      // With slashes.
	Mode   fs.FileMode // A submodule is a folder.
	Object string
}

// FilesAt lists what a commit holds below root, relative to root.
func FilesAt(ctx context.Context, env host.Env, root, commit string) (files []TrackedFile, err error) {
	env.Dir = root
	out, err := Git(ctx, env, "", "ls-tree", "-r", "-z", "--end-of-options", commit)
	for _, record := range records(out) { // "MODE TYPE OBJECT\tPATH"
		about, path, _ := strings.Cut(record, "\t")
		file := TrackedFile{Path: path, Mode: 0o644, Object: about[strings.LastIndex(about, " ")+1:]}
		switch mode, _, _ := strings.Cut(about, " "); mode {
		case "120000":
			file.Mode = fs.ModeSymlink | 0o777
		case "160000":
			file.Mode = fs.ModeDir | 0o755
		}
		files = append(files, file)
	}
	return files, err
}

// Ignored lists what git ignores below root, relative to root. An ignored folder stands for all that it holds.
func Ignored(ctx context.Context, env host.Env, root string) (paths []string, err error) {
	env.Dir = root
	out, err := Git(ctx, env, "", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for _, path := range records(out) {
		paths = append(paths, strings.TrimSuffix(path, "/"))
	}
	return paths, err
}

// LeftOut lists the tracked files below root that a sparse checkout does not put on the disk, relative to root and
// sorted.
func LeftOut(ctx context.Context, env host.Env, root string) (paths []string) {
	if own := Around(root).own; own == "" || !has(own, "info/sparse-checkout") {
		return nil
	}
	env.Dir = root
	out, _ := Git(ctx, env, "", "ls-files", "-z", "-t") // Without git, nothing is left out.
	for _, record := range records(out) {
		if path, skipped := strings.CutPrefix(record, "S "); skipped {
			paths = append(paths, path)
		}
	}
	return paths
}

// Tracked lists the regular files below root that git tracks, relative to root. Links and submodules are left out.
func Tracked(ctx context.Context, env host.Env, root string) (paths []string) {
	env.Dir = root
	out, _ := Git(ctx, env, "", "ls-files", "-z", "--stage") // Without git, nothing is tracked.
	for _, record := range records(out) {                    // "MODE OBJECT STAGE\tPATH"
		if _, path, _ := strings.Cut(record, "\t"); strings.HasPrefix(record, "100") {
			paths = append(paths, path)
		}
	}
	return slices.Compact(paths)
}

// FilesWith lists the tracked text files below root that hold a text, relative to root. With a commit it searches that
// commit, and with "" the working tree.
func FilesWith(ctx context.Context, env host.Env, root, commit, text string) (paths []string) {
	env.Dir = root
	args := []string{
		"grep", "-I", "-l", "-z", "--no-color", "--no-textconv", "--no-full-name", "--fixed-strings", "-e", text,
	}
	if commit != "" {
		args = append(args, commit)
	}
	out, _ := Git(ctx, env, "", append(args, "--")...) // It fails when nothing matches.
	for _, record := range records(out) {
		paths = append(paths, strings.TrimPrefix(record, commit+":"))
	}
	return paths
}
