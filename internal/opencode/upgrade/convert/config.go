package convert

import (
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// A step converts some top-level keys. It is taken only if v2's reading stays the same.
type step struct {
	keys []string
	run  func(root *jsonc.Node, found *notes)
}

func steps() []step {
	all := []step{
		{[]string{"tools", "permission"}, convertRules},
		{[]string{"enabled_providers", "disabled_providers", "experimental"}, convertPolicies},
		{[]string{"plugin"}, convertPlugins},
		{[]string{"skills"}, convertSkills},
		{[]string{"model"}, convertModel},
		{[]string{"mcp"}, convertServers},
		{[]string{"experimental"}, convertTimeout},
	}
	for _, section := range sectionsByPrecedence() {
		convert := convertSection
		if section.V1 == "agent" {
			convert = convertAgents
		}
		all = append(all, step{
			[]string{section.V1}, func(root *jsonc.Node, found *notes) { convert(section, root, found) },
		})
	}
	all = append(all, step{[]string{"small_model"}, convertSmallModel})
	for _, move := range native.Renames() {
		all = append(all, step{move.V1[:1], func(root *jsonc.Node, found *notes) { convertRename(move, root, found) }})
	}
	return all
}

func (p *Plan) config(env host.Env, found *notes) error {
	read := func(root *jsonc.Node) (any, []native.Loss, error) {
		expanded, err := config.Expand(env, config.V2, filepath.Dir(p.Path), root)
		if err != nil {
			return nil, nil, err
		}
		reading, losses := native.Read(expanded)
		return reading.Value(), losses, nil
	}
	doc, err := config.Parse([]byte(p.Before))
	if err != nil {
		return fmt.Errorf("%w; fix that first", err)
	}
	if schema := doc.Root.Get("$schema").Str(); schema != "" && otherFile(path.Base(schema)) != "" {
		return fmt.Errorf("its $schema says that it is not a config, but %s", otherFile(path.Base(schema)))
	}
	want, losses, err := read(doc.Root)
	if err != nil {
		return fmt.Errorf("%w; set it, so that lore can check the result", err)
	}
	same := func(root *jsonc.Node) bool {
		got, _, err := read(root)
		return err == nil && reflect.DeepEqual(got, want)
	}
	found.addLosses(losses)

	original := doc.Root
	for _, step := range steps() {
		if first := firstOf(doc.Root, step.keys); first != nil {
			trial, more := doc.Root.Clone(), notes{}
			if step.run(trial, &more); same(trial) {
				doc.Root, *found = trial, append(*found, more...)
			} else {
				found.addf(first.Line,
					"%s stays as it is, since v2 would read it differently in the new syntax.", first.Key)
			}
		}
	}
	if reflect.DeepEqual(doc.Root.Value(), original.Value()) {
		return nil
	}
	p.After = string(doc.Bytes())
	if again, err := config.Parse([]byte(p.After)); err != nil || !same(again.Root) {
		return errReadingChanged
	}
	p.Warning = configWarning(doc.Root)
	return nil
}

func firstOf(root *jsonc.Node, keys []string) *jsonc.Node {
	for _, key := range keys {
		if member := root.Get(key); member != nil {
			return member
		}
	}
	return nil
}

func configWarning(root *jsonc.Node) string {
	if native.RulesV2(root) != nil {
		return `OpenCode v1 refuses the result, because of its "permissions" key. Keep the backup to go back.`
	}
	return `The result is for OpenCode v2 only. v1 ignores "providers", "plugins" and "policies", and v1 refuses ` +
		`the file once it has a "permissions" key. Keep the backup to go back.`
}

// take returns the member that counts for a key. Earlier ones become comments, or they would count once it has moved.
func take(object *jsonc.Node, key string) *jsonc.Node {
	member := object.Get(key)
	if member == nil {
		return nil
	}
	for _, child := range slices.Clone(object.Children) {
		if child.Key == key && child != member {
			object.CommentOut(child)
		}
	}
	return member
}

// target returns the v2 container under key, which goes before place if it is new. A value of the wrong kind, which
// v2 ignores, makes way as a comment.
func target(object, place *jsonc.Node, key string, kind jsonc.Kind) *jsonc.Node {
	member := take(object, key)
	if member.Is(kind) {
		return member
	}
	object.CommentOut(member)
	member = &jsonc.Node{Kind: kind, Key: key}
	object.Replace(place, member, place)
	return member
}

// prepend puts items at the front of the v2 array under key. A v1 source that they have left empty gives way, and
// lends its place and its comments to a new array.
func prepend(root *jsonc.Node, key string, source *jsonc.Node, items []*jsonc.Node) {
	spent := (source.Is(jsonc.Object) || source.Is(jsonc.Array)) && len(source.Children) == 0
	switch {
	case spent && len(items) == 0:
		root.Dissolve(source)
	case spent && root.Get(key) == nil:
		source.Named(key).Reshape(jsonc.Array, items...)
	case len(items) > 0:
		list := target(root, source, key, jsonc.Array)
		if list.Children = append(items, list.Children...); spent {
			root.Replace(source)
			items[0].Adopt(source)
		}
	}
}
