package convert

import (
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config/native"
)

// convertRules builds the array from its end: v2 applies "tools", then "permission", then "permissions".
func convertRules(root *jsonc.Node, _ *notes) {
	for _, key := range []string{"permission", "tools"} {
		if source := take(root, key); source.Is(jsonc.Object) || source.Is(jsonc.String) {
			prepend(root, "permissions", source, native.TakeRules(source))
		}
	}
}

// takeItems takes the items that translate accepts out of an array.
func takeItems(source *jsonc.Node, translate func(item *jsonc.Node) bool) (items []*jsonc.Node) {
	source.Children = slices.DeleteFunc(source.Children, func(item *jsonc.Node) bool {
		ok := translate(item)
		if ok {
			items = append(items, item)
		}
		return ok
	})
	return items
}

func convertPolicies(root *jsonc.Node, _ *notes) {
	experimental := root.Get("experimental")
	if early := take(experimental, "policies"); early.Is(jsonc.Array) {
		items := early.Children
		early.Children = nil
		list := target(root, experimental, "policies", jsonc.Array)
		list.Children = append(items, list.Children...)
		list.Adopt(experimental.Remove("policies"))
		dissolveIfEmpty(root, experimental)
	}
	if disabled := take(root, "disabled_providers"); disabled.Is(jsonc.Array) {
		prepend(root, "policies", disabled, providerPolicies(disabled, "deny"))
	}
	if enabled := take(root, "enabled_providers"); enabled.Is(jsonc.Array) {
		policies := providerPolicies(enabled, "allow")
		if len(policies) == 0 && len(enabled.Children) > 0 {
			return
		}
		for _, invalid := range slices.Clone(enabled.Children) {
			enabled.CommentOut(invalid)
		}
		prepend(root, "policies", enabled,
			slices.Insert(policies, 0, native.ProviderPolicy(jsonc.NewString("*"), "deny")))
	}
}

func providerPolicies(ids *jsonc.Node, effect string) []*jsonc.Node {
	return takeItems(ids, func(id *jsonc.Node) bool {
		return id.Is(jsonc.String) && native.ProviderPolicy(id, effect) != nil
	})
}

func convertPlugins(root *jsonc.Node, _ *notes) {
	source := take(root, "plugin")
	if !source.Is(jsonc.Array) {
		return
	}
	count := len(source.Children)
	plugins := takeItems(source, native.TranslatePlugin)
	if len(plugins) == count && root.Get("plugins") == nil {
		source.Named("plugins").Children = plugins // A plain rename keeps the layout.
		return
	}
	prepend(root, "plugins", source, plugins)
}

func convertSkills(root *jsonc.Node, _ *notes) {
	skills := root.Get("skills")
	if !skills.Is(jsonc.Object) {
		return
	}
	var items []*jsonc.Node
	for _, key := range []string{"paths", "urls"} {
		list := take(skills, key)
		if found := list.Items(); len(found) > 0 {
			list.Children = nil
			found[0].Adopt(skills.Remove(key))
			items = append(items, found...)
		} else if list.Is(jsonc.Array) {
			skills.Dissolve(list)
		}
	}
	for _, rest := range slices.Clone(skills.Children) {
		skills.CommentOut(rest)
	}
	skills.Reshape(jsonc.Array, items...)
}

func dissolveIfEmpty(parent, member *jsonc.Node) {
	if len(member.Children) == 0 {
		parent.Dissolve(member)
	}
}
