package convert

import (
	"errors"
	"fmt"
	"os"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
)

const conversion = "v1"

// An Edit is a new text for a file.
type Edit struct {
	Path          string
	Before, After string
	Kind          string // Names the backup: FILE.KIND.bak.
	Backup        string // Its path, once the edit is applied.
}

// Changed reports whether there is anything to write.
func (e *Edit) Changed() bool { return e.Before != e.After }

// FirstBackup returns where a file's text from before its first conversion is kept.
func FirstBackup(path string) string { return path + "." + conversion + ".bak" }

// Apply copies the file to a backup beside it, and replaces it. It overwrites no earlier backup, and does nothing if
// the edit changes nothing.
func (e *Edit) Apply() error {
	if !e.Changed() {
		return nil
	}
	info, err := os.Stat(e.Path)
	if err != nil {
		return err
	}
	if now, err := host.ReadFile(e.Path, config.MaxSize); err != nil || string(now) != e.Before {
		return errors.New("the file changed in the meantime; run the command again")
	}
	backup := fmt.Sprintf("%s.%s.bak", e.Path, e.Kind)
	for n := 2; host.Exists(backup); n++ {
		backup = fmt.Sprintf("%s.%s.%d.bak", e.Path, e.Kind, n)
	}
	if err := host.WriteFile(backup, []byte(e.Before), info.Mode().Perm()); err != nil {
		return err
	}
	e.Backup = backup
	return host.WriteFile(e.Path, []byte(e.After), info.Mode().Perm())
}
