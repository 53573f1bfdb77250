package repository

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// A History tells what a folder of a checkout held at a commit and before it. Its paths are relative to that folder,
// with slashes. Without git or a repository, it is empty. It is not safe for concurrent use.
type History struct {
	folder string // From the top of the checkout.
	commit string
	ask    func(args ...string) string
	open   func() *Objects
}

// HistoryOf returns the history of root that leads to a commit, such as HEAD.
func HistoryOf(ctx context.Context, env host.Env, root, commit string) History {
	top := Around(root).Top
	folder, _ := filepath.Rel(top, root) // It fails only without a checkout.
	answers := map[string]string{}       // One commit often removes many of the paths that a guide names.
	open := func() *Objects { return OpenObjects(ctx, env, top) }
	return History{folder: filepath.ToSlash(folder), commit: commit, open: open, ask: func(args ...string) string {
		key := strings.Join(args, "\x00")
		if _, known := answers[key]; !known && top != "" {
			answers[key] = git(ctx, env, top, append([]string{"--literal-pathspecs"}, args...)...)
		}
		return answers[key]
	}}
}

// Files returns the files of the commit, and those that recent commits deleted or renamed.
func (h History) Files() []string {
	files := records(h.ask("ls-tree", "-r", "-z", "--name-only", "--full-tree", h.commit, "--", h.fromTop(".")))
	files = append(files, records(h.recentLog(".", "-z", "--name-only", "--diff-filter=D"))...)
	for i, file := range files {
		files[i] = h.toFolder(file)
	}
	return files
}

// Lines returns the lines of a file in the commit, and those that recent commits took out of it.
func (h History) Lines(file string) []string {
	lines := h.linesAt(h.commit, file)
	patches := h.recentLog(file, "--patch", "--unified=0", "--no-color", "--no-textconv", "--no-ext-diff")
	for line := range strings.Lines(patches) {
		if removed, ok := strings.CutPrefix(line, "-"); ok {
			lines = append(lines, removed)
		}
	}
	return lines
}

// Outlived reports whether a file already had a line when another path, now removed, last existed.
func (h History) Outlived(file, line, removed string) bool {
	if h.ask("ls-tree", "--full-tree", h.commit, "--", h.fromTop(removed)) != "" {
		return true // The removal is not committed yet.
	}
	removal := h.ask("rev-list", "-n1", h.commit, "--", h.fromTop(removed))
	return removal != "" && slices.ContainsFunc(h.linesAt(removal+"^", file), func(old string) bool {
		return strings.TrimSpace(old) == strings.TrimSpace(line)
	})
}

// RenamedTo returns the name that a removed file got in the commit that removed it, or "". Git judges that by the
// content; at nine tenths alike, a file was moved and not split or rewritten.
func (h History) RenamedTo(removed string) string {
	removal := strings.TrimSpace(h.ask("rev-list", "-n1", h.commit, "--", h.fromTop(removed)))
	if removal == "" {
		return ""
	}
	renames := records(
		h.ask("diff-tree", "-r", "-z", "-M90%", "-l1000", "--diff-filter=R", "--name-status", removal+"^", removal))
	for ; len(renames) >= 3; renames = renames[3:] { // "R100", from, to.
		if renames[1] == h.fromTop(removed) {
			return h.toFolder(renames[2])
		}
	}
	return ""
}

// Written returns, for those of some lines that the commit's version of a file has, the commit that last changed each.
func (h History) Written(file string, lines []string) map[string]string {
	const maxRanges = 100 // Past that, blaming the whole file is quicker.
	wanted, written, commit := map[string]bool{}, map[string]string{}, ""
	for _, line := range lines {
		wanted[line] = true
	}
	var ranges []string
	for i, line := range h.linesAt(h.commit, file) {
		if wanted[strings.TrimSpace(line)] {
			ranges = append(ranges, fmt.Sprintf("-L%d,+1", i+1))
		}
	}
	args := []string{"blame", "--porcelain", "--no-textconv", "-w"}
	if len(ranges) == 0 {
		return written
	} else if len(ranges) <= maxRanges {
		args = append(args, ranges...)
	}
	for line := range strings.Lines(h.ask(append(args, h.commit, "--", h.fromTop(file))...)) {
		if text, isText := strings.CutPrefix(line, "\t"); isText {
			written[strings.TrimSpace(text)], commit = commit, ""
		} else if commit == "" { // Each entry starts with its commit.
			commit, _, _ = strings.Cut(line, " ")
		}
	}
	return written
}

// FilesAt returns the files below a folder at an older commit.
func (h History) FilesAt(commit, folder string) []string {
	files := records(h.ask("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit, "--", h.fromTop(folder)))
	for i, file := range files {
		files[i] = h.toFolder(file)
	}
	return files
}

// maxChangedBytes bounds what one call of [History.EachChanged] reads.
const maxChangedBytes = 64 << 20

// EachChanged visits what the wanted files held at some older commits, if they have changed or gone since. Each text
// comes once, with the commits that had it.
func (h History) EachChanged(
	commits []string, wanted func(name string) bool, visit func(commits []string, text []byte),
) {
	var order []string
	holders := map[string][]string{}
	for _, commit := range commits {
		changes := records(
			h.ask("diff-tree", "-r", "-z", "--no-renames", "--diff-filter=DM", commit, h.commit, "--", h.fromTop(".")))
		for ; len(changes) >= 2; changes = changes[2:] { // ":MODE MODE OLD NEW STATUS", path.
			if about := strings.Fields(changes[0]); len(about) > 2 && wanted(h.toFolder(changes[1])) {
				if holders[about[2]] == nil {
					order = append(order, about[2])
				}
				holders[about[2]] = append(holders[about[2]], commit)
			}
		}
	}
	objects, left := h.open(), maxChangedBytes
	defer objects.Close()
	for _, object := range order {
		text, _ := objects.Read(object) // What a partial clone lacks is no evidence.
		if left -= len(text); left < 0 {
			return
		}
		visit(holders[object], text)
	}
}

func (h History) toFolder(name string) string { return strings.TrimPrefix(name, h.folder+"/") }

func (h History) fromTop(name string) string { return path.Join(h.folder, name) }

func (h History) linesAt(commit, file string) []string {
	return strings.Split(h.ask("cat-file", "blob", commit+":"+h.fromTop(file)), "\n")
}

// recentLog returns the changes to a path in the last 2,000 commits of the main line, and in those merged into them.
func (h History) recentLog(name string, options ...string) string {
	older := strings.Fields(h.ask("rev-list", "--first-parent", "--skip=2000", "-n1", h.commit, "--"))
	log := []string{"log", "--format=", "--full-history", "--no-renames", "--no-show-signature"}
	return h.ask(slices.Concat(log, options, []string{h.commit, "--not"}, older, []string{"--", h.fromTop(name)})...)
}
