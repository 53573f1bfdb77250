// Package repository finds a checkout's folders from its files, and asks git which repository it is, what it ignores
// and what it once held.
package repository

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// A Checkout is a working tree. The zero value stands for none.
type Checkout struct {
	Top    string
	Common string // The .git folder that its worktrees share.
	own    string // The .git folder of this worktree alone.
}

// At returns the checkout whose top is dir, and whether git's search for a repository ends there. Git looks further up
// if .git is missing, or is a folder that is no repository. It stops, with none, at a broken .git file.
func At(dir string) (checkout Checkout, final bool) {
	own := filepath.Join(dir, ".git")
	info, err := os.Stat(own)
	if err != nil {
		return Checkout{}, false
	}
	if !info.IsDir() {
		own = readPointer(own, "gitdir: ")
	}
	common := own
	if shared := readPointer(filepath.Join(own, "commondir"), ""); shared != "" {
		common = shared
	}
	if own == "" || !has(own, "HEAD") || !has(common, "objects") || !has(common, "refs") {
		return Checkout{}, !info.IsDir()
	}
	return Checkout{Top: dir, Common: common, own: own}, true
}

// Around returns the checkout that git would find from dir.
func Around(dir string) Checkout {
	for _, dir := range host.Upward(dir, "") {
		if checkout, final := At(dir); final {
			return checkout
		}
	}
	return Checkout{}
}

// Main returns the top of the main working tree, which is Top unless this is a linked worktree.
func (c Checkout) Main() string {
	if filepath.Base(c.Common) == ".git" {
		return filepath.Dir(c.Common)
	}
	return c.Top
}

const maxPointerBytes = 4096

// readPointer returns the path that a file holds after a prefix, or "".
func readPointer(file, prefix string) string {
	text, _ := host.ReadFile(file, maxPointerBytes)
	path, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	switch {
	case !ok || path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}

func has(dir, name string) bool { return host.Exists(filepath.Join(dir, name)) }
