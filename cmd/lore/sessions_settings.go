package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/index"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/plugin"
	"github.com/lore/lore/internal/opencode/dsh/running"
)

// readSettings gives each setting that has no flag the value from the settings file.
func (o *sessionsOptions) readSettings(cmd *cobra.Command, a *app) error {
	changed := cmd.Flags().Changed
	if store := index.DefaultDir(a.env.Home, a.env.Vars); !changed("settings") && filepath.IsAbs(store) {
		o.file = filepath.Join(store, dsh.SettingsName)
	}
	if o.file == "" {
		return nil
	}
	o.file = a.env.Expand(o.file)
	saved, err := dsh.ReadSettings(o.file)
	if err != nil && (changed("settings") || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	if len(saved.Unknown) > 0 {
		a.warnf("%s: lore does not know %s", a.env.Tilde(o.file), strings.Join(saved.Unknown, ", "))
	}
	beside := host.Env{Dir: filepath.Dir(o.file), Home: a.env.Home}
	for _, path := range []*string{&saved.Database, &saved.Home, &saved.Dir} {
		if *path != "" {
			*path = beside.Expand(*path)
		}
	}
	settings := plugin.Config{Settings: saved.Settings}
	overrideSettings(&settings, plugin.Config{Settings: o.settings}, changed)
	if o.settings, o.saved = settings.Settings, saved; !changed("workspace") {
		o.filter.Workspace = saved.Workspace
	}
	return nil
}

// savedHome returns DSH's home from the settings file, unless the environment names one.
func (o *sessionsOptions) savedHome(a *app) (string, error) {
	switch {
	case o.saved.Home == "" || strings.TrimSpace(a.env.Get("DSH_HOME")) != "":
		return "", nil
	case !host.IsDir(o.saved.Home):
		return "", fmt.Errorf("%s has %s for DSH's home, which is gone; edit that file, or give --dsh-home",
			a.env.Tilde(o.file), a.env.Tilde(o.saved.Home))
	}
	return o.saved.Home, nil
}

// remember saves --dsh-home and --dsh-dir, after a run that has written to DSH. While DSH has its usual home, a run on
// another is an exception, and must not redirect the later ones.
func (o *sessionsOptions) remember(a *app) {
	if !o.apply || o.file == "" {
		return
	}
	given := func(path string) string {
		if path == "" || !host.IsDir(a.env.Expand(path)) {
			return ""
		}
		return a.env.Expand(path)
	}
	home := given(o.home)
	if host.IsDir(running.Home(a.env)) {
		home = ""
	}
	switch changed, err := dsh.Remember(o.file, home, given(o.dir)); {
	case err != nil:
		a.warnf("where DSH is has not been saved in %s: %v", a.env.Tilde(o.file), host.Cause(err))
	case changed:
		a.stderr.Wrap("", "Saved where DSH is in "+a.env.Tilde(o.file)+", so that later runs need no flag for it.")
	}
}
