package upgrade

import (
	"context"
	"maps"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/upgrade/convert"
)

// A Fix is the certain repairs to one file.
type Fix struct {
	convert.Edit
	Repairs []string // A sentence about each.
}

// PlanFixes returns the edits after which v2 does what v1 did, for a session that starts in env.Dir. It writes nothing.
func PlanFixes(ctx context.Context, env host.Env) ([]*Fix, error) {
	a, err := newAudit(ctx, env)
	if err != nil {
		return nil, err
	}
	f := &fixer{audit: a, texts: config.Overlay{}, repairs: map[string][]string{}}
	if err := f.fixRules(); err != nil {
		return nil, err
	}
	f.fixTodo()
	var fixes []*Fix
	for _, path := range slices.Sorted(maps.Keys(f.texts)) {
		before, err := host.ReadFile(path, config.MaxSize)
		if err != nil {
			return nil, err
		}
		edit := convert.Edit{Path: path, Before: string(before), After: f.texts[path], Kind: "fix"}
		fixes = append(fixes, &Fix{edit, f.repairs[path]})
	}
	return fixes, nil
}

type fixer struct {
	*audit
	texts   config.Overlay      // The files that have been edited.
	repairs map[string][]string // By path.
}

func (f *fixer) note(path, sentence string) {
	f.repairs[path] = append(f.repairs[path], secret.Hide(sentence))
}

// editable returns the files of the user and of the project that v2 reads, strongest first.
func (f *fixer) editable(kind fileKind) (files []*file) {
	for _, file := range slices.Backward(f.files) {
		if file.kind == kind && file.inV2 && file.err == nil &&
			file.layer != config.Content && file.layer != config.System {
			files = append(files, file)
		}
	}
	return files
}

// edited returns the overlay with one more edit of a config, or of the rules in an agent's front matter. It reports
// false if edit does, or if the file cannot be edited.
func edited(texts config.Overlay, target *file, edit func(root *jsonc.Node) bool) (config.Overlay, bool) {
	data, err := texts.Read(target.path)
	if err != nil {
		return nil, false
	}
	text, done := "", false
	if target.kind == agentFile {
		text, err = convert.EditFrontMatter(string(data), func(root *jsonc.Node) { done = edit(root) })
	} else if doc, err := config.Parse(data); err == nil {
		done = edit(doc.Root)
		text = string(doc.Bytes())
	}
	texts = maps.Clone(texts)
	texts[target.path] = text
	return texts, done && err == nil && text != string(data)
}

// fixTodo restores the todowrite tool, unless a config has switched it off.
func (f *fixer) fixTodo() {
	at, wanted := f.wantsTodo()
	decided := slices.ContainsFunc(f.configs(), func(c *file) bool { return c.root.Get("experimental", "todo") != nil })
	if !wanted || decided {
		return
	}
	for _, target := range f.editable(configFile) {
		if (target.layer == config.Project) == at.Outside() {
			continue // The setting goes to the side that wants the tool.
		}
		texts, ok := edited(f.texts, target, func(root *jsonc.Node) bool {
			experimental := root.Ensure("experimental")
			return experimental.Is(jsonc.Object) && experimental.Set("todo", jsonc.NewBool(true)) != nil
		})
		if ok {
			f.texts = texts
			f.note(target.path, "v2 offers the todowrite tool again.")
			return
		}
	}
}
