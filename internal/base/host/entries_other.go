//go:build !linux

package host

import (
	"io/fs"
	"os"
)

// eachEntry visits a folder's entries, with the type bits of each.
func eachEntry(dir string, visit func(name string, kind fs.FileMode)) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		visit(entry.Name(), entry.Type())
	}
	return err
}
