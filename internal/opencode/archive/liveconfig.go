package archive

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
)

// A liveConfig is a main config file of this machine, as it will be. The config and mcp tiers both edit it, and it is
// written once.
type liveConfig struct {
	path string
	doc  *jsonc.Document // Nil if there is no file, or it cannot be read.
	err  error           // Why it cannot be read.

	change  Action // Merge or Replace, once it has been edited.
	mode    fs.FileMode
	secrets bool
	listed  bool // It belongs in the plan even if it does not change.

	describe func(*FileItem) // Adds the difference in its settings. It may be nil.
}

func (c *liveConfig) exists() bool { return c.doc != nil || c.err != nil }

func (i *importer) readConfigs() {
	for _, name := range mainNames() {
		c := &liveConfig{path: filepath.Join(i.ConfigDir, name)}
		doc, err := config.Read(c.path)
		if err == nil && !doc.Root.Is(jsonc.Object) {
			err = errors.New("it is not a JSON object")
		}
		if err == nil {
			c.doc = doc
		} else if !errors.Is(err, fs.ErrNotExist) {
			c.err = err
		}
		i.configs = append(i.configs, c)
	}
}

// stageConfigs puts the main config files at the head of the plan.
func (i *importer) stageConfigs() {
	others := i.plan.Files
	i.plan.Files = []*FileItem{}
	for _, c := range i.configs {
		if c.change != "" {
			item := i.stage(c.path, bytesContent(c.doc.Bytes(), c.mode, c.secrets), c.change)
			if c.describe != nil {
				c.describe(item)
			}
		} else if c.listed {
			i.keep(c.path)
		}
	}
	i.plan.Files = append(i.plan.Files, others...)
}
