package archive

import (
	"path/filepath"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/base/textdiff"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/merge"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/redact"
)

// This file settles what becomes of a JSON file that both sides have, and shows the difference.

// A jsonChange is what an import does with one JSON file.
type jsonChange struct {
	action        Action
	secrets       bool            // Some were restored.
	merged        *jsonc.Document // The local file with the archive's settings, after --merge-config.
	clashes       []string        // The settings that were not merged.
	before, after string          // For the diff.
}

// compareJSON restores the secrets of archived, and holds it against the local file, which may be nil. The servers of
// a main config play no part, since they are planned one by one.
func (i *importer) compareJSON(member ocm.Member, archived, local *jsonc.Document) jsonChange {
	change := jsonChange{action: i.ifDifferent()}
	shown := func(doc *jsonc.Document) *jsonc.Document {
		clone := cloned(doc)
		if isMain(member.Path) {
			mcpconfig.Cut(clone.Root)
		}
		return clone
	}
	marked := cloned(archived) // No diff is made of a tree that holds the restored values.
	change.secrets = redact.Restore(archived.Root, i.restored.Config)
	if local == nil {
		return change
	}
	settings := shown(local)
	change.before, change.after = printable(settings), printable(marked)
	values := func(doc *jsonc.Document) *jsonc.Node {
		if isMain(member.Path) {
			return mcpconfig.Settings(doc.Root)
		}
		return doc.Root
	}
	if i.same(values(marked), values(archived), values(local), i.OverwriteConfig) {
		return jsonChange{action: Unchanged}
	}
	settings.Root.Remove("$schema")
	switch {
	case isMain(member.Path) && len(settings.Root.Children) == 0 && len(settings.Root.Comments()) == 0:
		return jsonChange{action: Merge, secrets: change.secrets} // There is no setting to lose.
	case i.MergeConfig && i.isSettings(member.Path) && local.Root.Is(jsonc.Object):
		merged := cloned(local)
		added, clashes := merge.Settings(merged.Root, marked.Root, func(archived, local *jsonc.Node) bool {
			return redact.Same(archived, local, i.markers)
		})
		change.clashes = clashes
		if added {
			change.action, change.merged, change.after = Merge, merged, printable(shown(merged))
			change.secrets = redact.Restore(merged.Root, i.restored.Config) || change.secrets
		} else if len(clashes) == 0 {
			return jsonChange{action: Unchanged}
		}
	}
	return change
}

func cloned(doc *jsonc.Document) *jsonc.Document {
	clone := *doc
	clone.Root = doc.Root.Clone()
	return &clone
}

// printable returns a document's text without its secrets. Any header or variable may be one.
func printable(doc *jsonc.Document) string {
	hidden := *doc
	hidden.Root = redact.Hidden(doc.Root)
	redact.Walk(hidden.Root, func(leaf redact.Leaf) {
		if (leaf.Parent == "headers" || leaf.Parent == "environment") && leaf.Node.Is(jsonc.String) {
			leaf.Node.Text = "[hidden]"
		}
	})
	return string(hidden.Bytes())
}

// describeChange puts a change into the plan. Where a merge left settings out, the archive's whole file goes beside
// the local one.
func (i *importer) describeChange(item *FileItem, change jsonChange, whole content) {
	if item.Action == Unchanged || item.Action == Failed {
		return
	}
	item.Diff = textdiff.Unified(filepath.Base(item.Path), change.before, change.after)
	item.Clashes = append(item.Clashes, change.clashes...)
	if change.merged != nil && len(change.clashes) > 0 {
		i.stage(item.Path+".incoming", whole, Replace)
	}
}
