package page

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/discover"
	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/check"
	"github.com/lore/lore/internal/guidance/filetree"
	"github.com/lore/lore/internal/guidance/workspace"
	"github.com/lore/lore/internal/memory/ingest"
)

// A reading is what the other packages know of one project.
type reading struct {
	ws       *workspace.Workspace
	global   bool
	guidance *discover.Guidance
	starts   []*discover.Chain // Each agent's chain at the root, with what it is offered.
	result   *check.Result
	imported *ingest.Reading
	sections map[*discover.File][]filetree.Section

	// byName holds the only files that the page may quote.
	byName map[string]*discover.File
	// shorten writes the names of the files outside the project as the page shows them.
	shorten *strings.Replacer
}

// read runs the rules and the import, and measures the sections, in one pass over the files.
func read(ctx context.Context, ws *workspace.Workspace, global bool) (r *reading, err error) {
	r = &reading{ws: ws, global: global, sections: map[*discover.File][]filetree.Section{}}
	if r.guidance, err = ws.Guidance(ctx); err != nil {
		return nil, err
	}
	if r.starts, err = ws.Chains(ctx, ""); err != nil {
		return nil, err
	}
	checker, err := check.Start(ctx, ws, check.Options{NoUserFiles: !global})
	if err != nil {
		return nil, err
	}
	if r.imported, err = ingest.Start(ctx, ws, ingest.Options{Global: global}); err != nil {
		return nil, err
	}
	notices, err := ws.Read(ctx, checker, r.imported, r)
	if err != nil {
		return nil, err
	}
	if r.result, err = checker.Finish(notices); err != nil {
		return nil, err
	}
	r.indexFiles()
	return r, nil
}

// Consume measures the sections of a batch while its files are parsed.
func (r *reading) Consume(ctx context.Context, batch workspace.Batch) error {
	for _, file := range batch.Files {
		if loadsUnasked(file) {
			r.sections[file] = filetree.SectionsOf(file)
		}
	}
	return ctx.Err()
}

func (r *reading) indexFiles() {
	r.byName = map[string]*discover.File{}
	var pairs []string
	for _, file := range slices.Concat(r.guidance.Unseen, r.guidance.Files) {
		r.byName[file.Name] = file
		if filepath.IsAbs(file.Name) {
			pairs = append(pairs, file.Name, r.path(file.Name))
		}
	}
	r.shorten = strings.NewReplacer(pairs...)
}

// shows reports whether the page may mention a file.
func (r *reading) shows(file *discover.File) bool { return r.global || !file.IsUsers() }

// showsName is shows for a [discover.File.Name]. A path outside the project that is no known file may be the user's.
func (r *reading) showsName(name string) bool {
	if file := r.byName[name]; file != nil {
		return r.shows(file)
	}
	return r.global || !filepath.IsAbs(name)
}

// path returns a name or an absolute path as the page shows it: from the project's root, or else from the home folder.
func (r *reading) path(name string) string {
	return safe(filepath.ToSlash(r.ws.Env.Tilde(host.FromFolder(r.ws.Root, name))))
}

// phrase returns one of lore's own messages as the page shows it.
func (r *reading) phrase(text string) string { return safe(r.shorten.Replace(text)) }

func loadsUnasked(file *discover.File) bool {
	return slices.Contains(ingest.LoadedKinds(), string(file.Kind))
}
