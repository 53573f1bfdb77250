package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

func (i *importer) config(context.Context) error {
	for _, member := range i.configMembers() {
		switch {
		case isMain(member.Path):
			if err := i.planMainConfig(member); err != nil {
				return err
			}
		case isJSON(member.Path) || i.isConfig(member.Path):
			i.planJSON(member)
		default:
			i.planPlainFile(member)
		}
	}
	return nil
}

func (i *importer) configMembers() []ocm.Member {
	return append(i.in.Tier(TierConfig), i.in.Tier(homeTier)...)
}

// isConfig reports whether OpenCode reads a member as its config.
func (i *importer) isConfig(member string) bool {
	return slices.Contains(mainNames(), configName(member)) || member == "config/config.json" ||
		member == i.in.Manifest.ExplicitConfig
}

// isSettings reports whether a member is a config, or the settings of the terminal client or of a plugin.
func (i *importer) isSettings(member string) bool {
	name := configName(member)
	return i.isConfig(member) || isJSON(name) && !strings.Contains(name, "/")
}

func parseMember(member ocm.Member) (*jsonc.Document, error) {
	data, err := member.Bytes(config.MaxSize)
	if err != nil {
		return nil, err
	}
	doc, err := config.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", member.Path, err)
	}
	return doc, nil
}

func (i *importer) planPlainFile(member ocm.Member) {
	incoming := memberContent(member)
	data, _ := member.Bytes(config.MaxSize) // A larger file is copied without a look at it.
	text := string(data)
	if moved := i.remapMarkdown(member.Path, text); moved != text {
		text, incoming = moved, bytesContent([]byte(moved), member.Mode, false)
	} else {
		i.checkUnchangedText(member.Path, text)
	}
	item := i.stage(i.pathOf(member.Path), incoming, i.ifDifferent())
	i.noteCode(member.Path, text, item.Outcome)
}

func (i *importer) planJSON(member ocm.Member) {
	doc, err := parseMember(member)
	if err != nil {
		i.planPlainFile(member)
		return
	}
	original := string(doc.Bytes())
	i.remap(doc.Root)
	if i.isConfig(member.Path) {
		i.relocate(doc.Root)
		for _, server := range mcpconfig.List(doc.Root) {
			if i.DisableMCP && !server.Off() {
				server.Switched(true)
			}
		}
	}
	path, archived := i.pathOf(member.Path), doc.Root.Clone()
	local, _ := readJSON(path) // What cannot be read is compared byte for byte.
	change := i.compareJSON(member, doc, local)
	var item *FileItem
	switch change.action {
	case Unchanged:
		item = i.keep(path)
	case Merge:
		item = i.stage(path, bytesContent(change.merged.Bytes(), member.Mode, change.secrets), Merge)
	default:
		incoming := memberContent(member)
		if text := doc.Bytes(); string(text) != original {
			incoming = bytesContent(text, member.Mode, change.secrets)
		}
		item = i.stage(path, incoming, i.ifDifferent())
	}
	if i.isSettings(member.Path) {
		i.describeChange(item, change, bytesContent(doc.Bytes(), member.Mode, change.secrets))
		i.noteSettings(member.Path, archived, item.Outcome)
	}
}

// same reports whether a local value needs no change. A marker matches any local secret, unless the user asked both to
// overwrite and to restore secrets.
func (i *importer) same(archived, restored, local *jsonc.Node, overwrite bool) bool {
	if overwrite {
		archived = restored
	}
	return redact.Same(archived, local, i.markers)
}

func (i *importer) planMainConfig(member ocm.Member) error {
	doc, err := parseMember(member)
	if err != nil {
		return err
	}
	// opencode-portable leaves some servers in the config. They are planned, and shown, with the others.
	for _, server := range mcpconfig.Cut(doc.Root) {
		i.configServers = append(i.configServers, incomingServer{
			Server: server.Neutral(), comments: server.Comments(), tier: TierConfig,
		})
	}
	i.remap(doc.Root)
	i.relocate(doc.Root)
	archived, live := doc.Root.Clone(), i.counterpart(member)
	change := i.compareJSON(member, doc, live.doc)
	var servers []mcpconfig.Server
	if live.doc != nil {
		i.replacedLayout = cmp.Or(mcpconfig.LayoutOf(live.doc.Root), i.replacedLayout)
		servers = mcpconfig.List(live.doc.Root.Clone())
	} else if live.err == nil {
		change.action = Add
	}
	i.noteSettings(member.Path, archived, Outcome{Action: change.action})
	whole := bytesContent(doc.Bytes(), member.Mode, change.secrets)
	describe := func(item *FileItem) { i.describeChange(item, change, whole) }
	switch {
	case change.action == Unchanged:
		live.listed = true
	case change.action == Conflict:
		describe(i.stage(live.path, whole, Conflict))
	case change.merged != nil:
		live.doc, live.change, live.secrets, live.describe = change.merged, Merge, change.secrets, describe
	default:
		if live.err != nil {
			i.warnf("%s cannot be read (%s), so any MCP servers in it stay only in its backup.",
				live.path, host.Cause(live.err))
		}
		*live = liveConfig{
			path: live.path, doc: cmp.Or(i.asWritten(member), doc), change: change.action, mode: member.Mode,
			secrets: change.secrets, describe: describe,
		}
		return i.keepServers(live, servers)
	}
	return nil
}

// keepServers puts this machine's servers into the archive's config, which replaces their file.
func (i *importer) keepServers(live *liveConfig, servers []mcpconfig.Server) error {
	for _, server := range mcpconfig.List(live.doc.Root) {
		i.waiting = append(i.waiting, waitingServer{server, live})
	}
	for _, server := range servers {
		i.dropWaiting(func(name string) bool { return name == server.Key })
		if !mcpconfig.Put(live.doc.Root, server) {
			return errors.New(`the "mcp" of its config has no room for this machine's servers`)
		}
	}
	return nil
}

// counterpart returns the local file for an archived main config. If each side has one, under different names, they
// are the same file: a second one would override the first without a conflict being seen.
func (i *importer) counterpart(member ocm.Member) *liveConfig {
	own := slices.Index(mainNames(), strings.TrimPrefix(member.Path, "config/"))
	_, both := i.in.Member("config/" + mainNames()[1-own])
	other := i.configs[1-own]
	if !both && !i.configs[own].exists() && other.exists() {
		return other
	}
	return i.configs[own]
}
