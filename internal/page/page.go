// Package page shows the guidance of some projects as one HTML file, for "lore report".
//
// [Build] gathers what the workspace, the rules and the import know, and [Page.Save] writes it. The page judges
// nothing itself. Its templates, styles and scripts are in the folder web.
package page

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/guidance/workspace"
)

// Options say what a page holds.
type Options struct {
	Global  bool // Include the user's own files.
	Version string
	Now     time.Time
}

// A Page is all that the report shows. No list in it is nil, and its secrets are redacted.
type Page struct {
	Version  string     `json:"version"`
	Date     string     `json:"date"`
	Global   bool       `json:"global"`
	Projects []*project `json:"projects"`

	// Warnings tell of guidance that lore has not seen. They may name the user's own files, so they are for the
	// terminal, and a project's notices are those that the page may show.
	Warnings []string `json:"-"`
}

// Build reads each project once, however often it is given. The workspaces must have been opened at their roots.
func Build(ctx context.Context, workspaces []*workspace.Workspace, opts Options) (*Page, error) {
	p := &Page{Version: opts.Version, Date: opts.Now.Format(time.DateOnly), Global: opts.Global, Projects: []*project{}}
	var roots []string
	var distinct []*workspace.Workspace
	for _, ws := range workspaces {
		if !slices.Contains(roots, ws.Root) {
			roots, distinct = append(roots, ws.Root), append(distinct, ws)
		}
	}
	for _, ws := range distinct {
		name, prefix := shortName(ws.Root, roots), ""
		if len(distinct) > 1 {
			prefix = name + ": "
		}
		r, err := read(ctx, ws, opts.Global)
		if err != nil {
			return nil, fmt.Errorf("%s%w", prefix, err)
		}
		for _, notice := range r.result.Notices {
			p.Warnings = append(p.Warnings, prefix+notice.String())
		}
		p.Projects = append(p.Projects, r.project(name))
	}
	return p, nil
}

// shortName returns the shortest end of a root that no other root has, since a page should not tell where its author
// keeps things.
func shortName(root string, roots []string) string {
	parts := strings.Split(filepath.ToSlash(root), "/")
	for from := len(parts) - 1; from > 0; from-- {
		name := strings.Join(parts[from:], "/")
		shares := func(other string) bool {
			return other != root && strings.HasSuffix(filepath.ToSlash(other), "/"+name)
		}
		if name != "" && !slices.ContainsFunc(roots, shares) {
			return name
		}
	}
	return filepath.ToSlash(root)
}
