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

// At tells what dir's own .git entry makes of it. Git passes over a missing entry and a folder that is no repository,
// and looks further up. It gives up at a .git file that leads nowhere, so that is settled, with no checkout.
func At(dir string) (checkout Checkout, settled bool) {
	own := filepath.Join(dir, ".git")
	info, err := os.Stat(own)
	if err != nil {
		return Checkout{}, false
	}
	if !info.IsDir() {
		own = pointer(own, "gitdir: ")
	}
	common := own
	if shared := pointer(filepath.Join(own, "commondir"), ""); shared != "" {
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
		if checkout, settled := At(dir); settled {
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

// pointer reads a file that holds a prefix and a path.
func pointer(file, prefix string) string {
	text, _ := host.ReadFile(file, 4096)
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
