package page

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
)

// signature starts every report, and is how a later run knows one.
const signature = `<!doctype html>
<html lang="en" data-generator="lore report">
`

// CheckTarget returns an error if path has no folder, or holds anything but an earlier report.
func CheckTarget(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !host.IsDir(filepath.Dir(path)):
		return errors.New("its folder does not exist; create that first")
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; name another file", host.Cause(err))
	case !info.Mode().IsRegular() || !isReport(path):
		return errors.New("it exists, and is not a report by lore; delete it, or name another file")
	}
	return nil
}

func isReport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(signature))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == signature
}

// Save writes the page, whole or not at all. One with the user's own files is readable by its owner alone.
func (p *Page) Save(path string) error {
	if err := CheckTarget(path); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if p.Global {
		mode = 0o600
	}
	return host.Cause(host.Replace(path, mode, p.render))
}
