package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/opencode/archive/journal"
	"github.com/lore/lore/internal/opencode/archive/ocm"
)

// A FileItem is one file of this machine.
type FileItem struct {
	Path string `json:"path"`
	Outcome
	Incoming string `json:"incoming"` // For a conflict: where the archive's version goes.
	Through  string `json:"through"`  // The file that is really written, where a link is in the way.
	Backup   string `json:"backup"`
	Secrets  bool   `json:"secrets"` // It gets restored secrets, and so is for its owner alone.

	Diff    string   `json:"diff"`    // For settings that differ, with secrets hidden.
	Clashes []string `json:"clashes"` // The settings that --merge-config leaves as they are here.

	write *fileWrite // Nil if nothing is written.
}

type fileWrite struct {
	path          string
	content       content
	mode          fs.FileMode
	before, after string
	entry         journal.Entry
}

// content is what a file is to hold.
type content struct {
	data    *io.SectionReader
	sum     string
	mode    fs.FileMode // As the archive has it.
	secrets bool
}

func memberContent(member ocm.Member) content {
	return content{data: member.Open(), sum: strings.ToLower(member.SHA256), mode: member.Mode}
}

func bytesContent(data []byte, mode fs.FileMode, secrets bool) content {
	return content{
		io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))),
		fmt.Sprintf("%x", sha256.Sum256(data)), mode, secrets,
	}
}

// stage plans a file. If another version is there, ifDifferent says what happens: Replace, Merge for content that
// includes it, or Conflict, which puts the content beside it as NAME.incoming.
func (i *importer) stage(path string, c content, ifDifferent Action) *FileItem {
	item := i.keep(path)
	before, err := journal.Sum(path)
	switch {
	case err != nil:
		item.Outcome = failed(err)
		return item
	case before == c.sum:
		return item
	case before == "":
		item.Action = Add
	case ifDifferent == Conflict:
		item.Action, item.Incoming = Conflict, path+".incoming"
		path = item.Incoming
		before, err = journal.Sum(path)
	default:
		item.Action = ifDifferent
	}
	resolved := journal.Resolve(path)
	if sum, twice := i.claimed[resolved]; twice && sum != c.sum {
		err = errors.New("a link makes it the same file as another in the archive")
	} else if twice || before == c.sum {
		return item
	}
	if err != nil {
		item.Outcome = failed(err)
		return item
	}
	i.claimed[resolved] = c.sum
	if i.leavesThroughLink(path, resolved) {
		item.Through = resolved
	}
	item.Secrets = c.secrets
	item.write = &fileWrite{path: path, content: c, mode: modeFor(item.Path, c), before: before, after: c.sum}
	return item
}

// keep enters a file that stays as it is.
func (i *importer) keep(path string) *FileItem {
	item := &FileItem{Path: path, Outcome: Outcome{Action: Unchanged}, Clashes: []string{}}
	i.plan.Files = append(i.plan.Files, item)
	return item
}

// leavesThroughLink reports whether a link leads a path elsewhere. It ignores links above OpenCode's own folders, such
// as a home that is one.
func (i *importer) leavesThroughLink(path, resolved string) bool {
	for _, dir := range []string{i.ConfigDir, i.StateDir, i.pathOf(homeConfig)} {
		if rest, ok := below(filepath.Dir(dir), path); ok {
			return filepath.Join(journal.Resolve(filepath.Dir(dir)), rest) != resolved
		}
	}
	return path != resolved
}

// modeFor keeps the mode of a file that exists. Of the archive's mode, only "executable" and "private" count.
func modeFor(path string, c content) fs.FileMode {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	} else if c.mode != 0 && c.mode&0o077 == 0 {
		mode = 0o600
	}
	if c.secrets {
		mode = 0o600
	}
	if c.mode&0o100 != 0 {
		mode |= mode & 0o444 >> 2
	}
	return mode
}

// ifDifferent is what happens to a file of the config tier that differs from the archive's.
func (i *importer) ifDifferent() Action {
	if i.OverwriteConfig {
		return Replace
	}
	return Conflict
}

func (i *importer) writeFiles(ctx context.Context) {
	for _, item := range i.plan.Files {
		w := item.write
		if w == nil || ctx.Err() != nil {
			continue
		}
		if err := w.entry.Write(ocm.Interruptible(ctx, w.content.data), w.mode); err != nil {
			item.Outcome, item.Backup = failed(err), ""
			for _, server := range i.plan.Servers {
				if server.File == w.path && (server.Action == Add || server.Action == Replace) {
					server.Outcome = Outcome{Failed, "its config file was not written"}
				}
			}
		}
	}
}
