package archive

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/mcpconfig"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/redact"
	"github.com/lore/lore/internal/opencode/config"
)

// configNames is what OpenCode 1 or 2 reads in its config folder, besides the main config.
func configNames() []string {
	return []string{
		"cli.json", "tui.json", "tui.jsonc", "AGENTS.md", "package.json",
		"command", "commands", "skill", "skills", "agent", "agents", "plugin", "plugins",
		"mode", "modes", "theme", "themes", "tool", "tools",
	}
}

// pathSettings returns the strings of a config that may name a local file or folder.
func pathSettings(root *jsonc.Node) (nodes []*jsonc.Node) {
	for _, key := range []string{"instructions", "skills", "plugin", "plugins"} {
		for _, node := range root.Get(key).All() {
			if node.Is(jsonc.String) {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

func (e *exporter) config(ctx context.Context) error {
	var wanted []carried
	for _, name := range configNames() {
		wanted = append(wanted, carried{"config/" + name, filepath.Join(e.ConfigDir, name)})
	}
	for _, file := range e.setup.files {
		wanted = append(wanted, e.named(file.doc.Root)...)
		e.noteLink(file.name, file.path)
		if err := e.addDocument(TierConfig, file.name, file.mode, file.doc, file.text); err != nil {
			return err
		}
		if len(file.servers) > 0 && !e.wants(TierMCP) {
			e.leave("the MCP servers", "they move in the mcp tier")
		}
	}
	taken := map[string]bool{}
	for _, file := range append(wanted, e.setup.carried...) {
		if err := e.addPath(ctx, TierConfig, file.name, file.path); err != nil {
			return err
		}
		taken[strings.Split(file.name, "/")[1]] = true
	}
	e.noteUnknownFiles(taken)
	return nil
}

// named returns the instructions, skills and plugins that a config names inside the config folder. Those that
// it names outside are left behind.
func (e *exporter) named(root *jsonc.Node) (files []carried) {
	for _, node := range pathSettings(root) {
		path := e.configPath(strings.TrimPrefix(node.Text, "file://"))
		pattern, inside := below(e.ConfigDir, path)
		if !inside {
			base, _ := doublestar.SplitPattern(filepath.ToSlash(path) + "/*")
			if host.Exists(base) && path != e.ConfigDir {
				e.leave(e.Env.Tilde(path), "the config names it, but it is outside the config folder; copy it yourself")
			}
			continue
		}
		// A bad pattern names nothing.
		matches, _ := doublestar.Glob(os.DirFS(e.ConfigDir), pattern, doublestar.WithNoFollow())
		for _, name := range matches {
			if !slices.ContainsFunc(strings.Split(name, "/"), isClutter) {
				files = append(files, carried{"config/" + name, filepath.Join(e.ConfigDir, name)})
			}
		}
	}
	return files
}

// noteUnknownFiles names the rest of the config folder, so that nothing is dropped silently.
func (e *exporter) noteUnknownFiles(taken map[string]bool) {
	generated := []string{"service.json", ".gitignore", "bun.lock", "bun.lockb", "package-lock.json"}
	entries, _ := os.ReadDir(e.ConfigDir) // A folder that cannot be read has failed already.
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(e.ConfigDir, entry.Name())
		info, err := os.Stat(path)
		if taken[name] || isClutter(name) || slices.Contains(generated, name) || slices.Contains(mainNames(), name) ||
			err != nil || slices.ContainsFunc(e.setup.withheld, sameFile(info)) {
			continue
		}
		e.leave("config/"+name,
			cmp.Or(whyPrivate(path), "not one of OpenCode's own files, and the config does not name it"))
	}
}

func (i *importer) config(context.Context) error {
	for _, member := range i.in.Tier(TierConfig) {
		var err error
		if slices.Contains(mainNames(), strings.TrimPrefix(member.Path, "config/")) {
			err = i.planMainConfig(member)
		} else {
			i.planConfigFile(member)
		}
		if err != nil {
			return err
		}
	}
	return nil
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

func (i *importer) planConfigFile(member ocm.Member) {
	path := destination(i.ConfigDir, member.Path)
	var doc *jsonc.Document
	if isJSON(member.Path) {
		doc, _ = parseMember(member) // JSON that cannot be read is a file like any other.
	}
	if doc == nil {
		incoming := memberContent(member)
		if isDefinition(strings.TrimPrefix(member.Path, "config/")) {
			if data, err := member.Bytes(config.MaxSize); err == nil {
				incoming = bytesContent([]byte(i.remapDefinition(string(data))), member.Mode, false)
			}
		}
		i.noteCode(member, i.stage(path, incoming, i.ifDifferent()).Outcome)
		return
	}
	var item *FileItem
	incoming := memberContent(member)
	if i.remap(doc.Root) {
		incoming = bytesContent(doc.Bytes(), member.Mode, false)
	}
	archived := doc.Root.Clone()
	if redact.Restore(doc.Root, i.restored.Config) {
		incoming = bytesContent(doc.Bytes(), member.Mode, true)
	}
	local, err := readJSON(path)
	if err == nil && i.same(archived, doc.Root, local.Root, i.OverwriteConfig) {
		item = i.keep(path)
	} else {
		item = i.stage(path, incoming, i.ifDifferent())
	}
	if strings.Count(member.Path, "/") == 1 {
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
	if !doc.Root.Is(jsonc.Object) {
		return fmt.Errorf("%s is not a JSON object", member.Path)
	}
	// opencode-portable leaves some servers in the config. They are planned, and shown, with the others.
	for _, server := range mcpconfig.Cut(doc.Root) {
		i.configServers = append(i.configServers, incomingServer{
			Server: server.Neutral(), comments: server.Comments(), tier: TierConfig,
		})
	}
	i.remap(doc.Root)
	archived := doc.Root.Clone()
	secrets := redact.Restore(doc.Root, i.restored.Config)

	live := i.counterpart(member)
	outcome := Outcome{Action: i.ifDifferent()}
	var servers []mcpconfig.Server
	if live.doc != nil {
		settings := live.doc.Root.Clone()
		i.replacedLayout = cmp.Or(mcpconfig.LayoutOf(settings), i.replacedLayout)
		servers = mcpconfig.Cut(settings)
		if i.same(archived, doc.Root, settings, i.OverwriteConfig) {
			outcome.Action = Unchanged
		} else if settings.Remove("$schema"); len(settings.Children) == 0 && len(settings.Comments()) == 0 {
			outcome.Action = Merge // There is no setting to lose.
		}
	} else if live.err == nil {
		outcome.Action = Add
	}
	i.noteSettings(member.Path, archived, outcome)
	switch outcome.Action {
	case Unchanged:
		live.listed = true
	case Conflict:
		i.stage(live.path, bytesContent(doc.Bytes(), member.Mode, secrets), Conflict)
	default:
		if live.err != nil {
			i.warnf("%s cannot be read (%s), so any MCP servers in it stay only in its backup.",
				live.path, host.Cause(live.err))
		}
		for _, server := range servers {
			if !mcpconfig.Put(doc.Root, server) {
				return fmt.Errorf(`the "mcp" of %s has no room for this machine's servers`, member.Path)
			}
		}
		*live = liveConfig{path: live.path, doc: doc, change: outcome.Action, mode: member.Mode, secrets: secrets}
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
