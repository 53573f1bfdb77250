package native

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
)

// settings is the top level of a config, in both formats. The entries of sections are read later.
func settings() shape {
	strs := list(alone(text()))
	media := object(fields{"image": object(fields{
		"auto_resize": boolean(), "max_width": whole(1), "max_height": whole(1), "max_base64_bytes": whole(1),
	})})
	known := fields{
		"$schema": text(), "shell": text(), "default_agent": text(), "username": text(), "timezone": text(),
		"model": modelV2(), "small_model": modelV1(), "instructions": strs,
		"share": words("manual", "auto", "disabled"), "autoshare": boolean(),
		"update": words("disable", "notify", "auto"), "autoupdate": either(boolean(), words("notify")),
		"snapshots": boolean(), "snapshot": boolean(), "media": media, "attachment": media,
		"enterprise":  object(fields{"url": text()}),
		"tool_output": object(fields{"max_lines": whole(1), "max_bytes": whole(1)}),
		"websearch":   either(object(fields{"provider": text()}, "provider"), off()),
		"worktree":    object(fields{"directory": text()}, "directory"),
		"warming":     either(boolean(), record(anything)),
		"watcher":     object(fields{"ignore": alone(strs)}),
		"formatter":   either(record(alone(formatter())), boolean()),
		"lsp":         either(record(alone(languageServer())), boolean()),
		"skills":      either(strs, object(fields{"paths": alone(strs), "urls": alone(strs)})),
		"compaction":  compaction(), "experimental": experimental(), "mcp": anything,

		"tools":       record(alone(boolean())),
		"permission":  either(effect(), record(alone(either(effect(), record(alone(effect())))))),
		"permissions": list(alone(rule())), "policies": list(alone(policy())),
		"enabled_providers": strs, "disabled_providers": strs,
		"plugin": list(alone(pluginV1())),
		"plugins": list(
			alone(either(text(), object(fields{"package": text(), "options": record(anything)}, "package")))),
	}
	for _, section := range Sections() {
		known[section.V1], known[section.V2] = record(anything), record(anything)
	}
	for _, key := range []string{"logLevel", "server", "layout", "subagent_depth", "theme", "keybinds", "tui"} {
		known[key] = dropped(anything)
	}
	return object(eachAlone(known))
}

func eachAlone(known fields) fields {
	for key, s := range known {
		known[key] = alone(s)
	}
	return known
}

func formatter() shape {
	return object(fields{
		"disabled": boolean(), "command": list(text()), "environment": record(text()), "extensions": list(text()),
	})
}

func languageServer() shape {
	known := fields{
		"command": list(text()), "extensions": list(text()), "disabled": boolean(), "env": record(text()),
		"initialization": record(anything),
	}
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if disabled := n.Get("disabled"); disabled.True() {
			return with(n, []*jsonc.Node{disabled})
		}
		return object(known, "command")(r, path, n)
	}
}

func compaction() shape {
	share := scalar(jsonc.String, "a share such as 20%", func(n *jsonc.Node) bool {
		return strings.HasSuffix(n.Text, "%")
	})
	return object(eachAlone(fields{
		"auto": boolean(), "prune": dropped(anything), "tail_turns": dropped(anything),
		"keep": object(fields{"tokens": alone(whole(0))}), "preserve_recent_tokens": whole(0),
		"buffer": either(whole(0), share), "reserved": either(whole(0), share),
	}))
}

func experimental() shape {
	known := fields{
		"mcp_timeout": whole(1), "policies": list(alone(policy())), "subagent_depth": whole(0),
		"image_generate": anything, "location_idle_timeout": anything,
	}
	for _, key := range []string{
		"portable_shell_scanner", "todo", "background_compaction", "media_blob", "schedules", "artifacts",
	} {
		known[key] = boolean()
	}
	for _, key := range []string{
		"batch_tool", "primary_tools", "openTelemetry", "continue_loop_on_deny", "disable_paste_summary",
	} {
		known[key] = dropped(anything)
	}
	return object(eachAlone(known))
}

// A Rename is a v1 setting that v2 has under other keys.
type Rename struct {
	V1, V2 []string
	Value  func(old *jsonc.Node) *jsonc.Node // Returns nil for a value that has no translation.
}

// Renames returns the plain settings that have moved.
func Renames() []Rename {
	same := func(old *jsonc.Node) *jsonc.Node { return old }
	table := func(values map[string]string) func(*jsonc.Node) *jsonc.Node {
		return func(old *jsonc.Node) *jsonc.Node {
			if word, ok := values[old.Text]; ok && old.Is(jsonc.String) == (old.Text == "notify") {
				return jsonc.NewString(word)
			}
			return nil
		}
	}
	return []Rename{
		{[]string{"snapshot"}, []string{"snapshots"}, same},
		{[]string{"attachment"}, []string{"media"}, same},
		{[]string{"autoshare"}, []string{"share"}, table(map[string]string{"true": "auto"})},
		{
			[]string{"autoupdate"}, []string{"update"},
			table(map[string]string{"true": "auto", "false": "disable", "notify": "notify"}),
		},
		{[]string{"compaction", "reserved"}, []string{"compaction", "buffer"}, same},
		{[]string{"compaction", "preserve_recent_tokens"}, []string{"compaction", "keep", "tokens"}, same},
	}
}

// readSettings returns the members of the reading that hold no entries and no rules.
func (r *reader) readSettings(root, plain *jsonc.Node) (kept []*jsonc.Node) {
	own := jsonc.NewObject()
	for _, member := range plain.Children {
		if slices.Contains([]string{
			"$schema", "shell", "default_agent", "username", "timezone", "model", "instructions", "share", "update",
			"snapshots", "media", "enterprise", "tool_output",
			"websearch", "worktree", "warming", "watcher", "formatter",
			"lsp", "skills", "compaction", "experimental",
		}, member.Key) {
			own.Set(member.Key, member.Clone())
		}
	}
	for _, move := range Renames() {
		r.readRename(move, plain, own)
	}
	if id := own.Get("model", "providerID"); id != nil {
		id.Text = ProviderID(id.Text)
	}
	if skills := own.Get("skills"); skills.Is(jsonc.Object) {
		skills.Reshape(jsonc.Array, slices.Concat(skills.Get("paths").Items(), skills.Get("urls").Items())...)
	}
	own.Get("experimental").Remove("mcp_timeout")
	own.Get("experimental").Remove("policies")
	if own.Get("compaction", "keep", "tokens") == nil {
		own.Get("compaction").Remove("keep")
	}
	for _, key := range []string{"compaction", "experimental", "formatter", "lsp"} {
		member := own.Get(key)
		if member.Is(jsonc.Object) && len(member.Children) == 0 && len(root.Get(key).Children) > 0 {
			own.Remove(key)
		}
	}
	return own.Children
}

func (r *reader) readRename(move Rename, plain, own *jsonc.Node) {
	old := plain.Get(move.V1...)
	if old == nil {
		return
	}
	own.Get(move.V1[:len(move.V1)-1]...).Remove(old.Key)
	value := move.Value(old)
	switch {
	case value == nil:
	case own.Get(move.V2...) != nil:
		r.losses = append(r.losses, lossAt(Replaced, strings.Join(move.V1, "."), old, strings.Join(move.V2, ".")))
	default:
		for _, key := range move.V2 {
			own = own.Ensure(key)
		}
		own.Become(value.Clone())
	}
}
