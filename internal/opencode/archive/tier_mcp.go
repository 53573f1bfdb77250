package archive

import (
	"cmp"
	"context"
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

const (
	serversName = "mcp/mcp.json"
	// commentsName holds each server's comments, since opencode-portable reads the servers as strict JSON.
	commentsName = "mcp/comments.json"
	maxServers   = 1000
)

func (e *exporter) mcp(context.Context) error {
	summary := &ocm.MCP{Servers: []ocm.Server{}, Redactions: []ocm.ServerRedaction{}}
	e.manifest.MCP, e.manifest.MCPLayout = summary, string(mcpconfig.Legacy)
	var inUse []mcpconfig.Server
	comments := map[string][]string{}
	for _, file := range e.setup.files {
		for _, server := range file.servers {
			if at := slices.IndexFunc(inUse, func(s mcpconfig.Server) bool { return s.Key == server.Key }); at >= 0 {
				e.leave("an earlier MCP server named "+server.Key, "a later one of that name overrides it")
				inUse = slices.Delete(inUse, at, at+1)
			}
			if inUse = append(inUse, server); server.Layout == mcpconfig.V2 {
				e.manifest.MCPLayout = string(mcpconfig.V2)
			}
			if own := server.Comments(); len(own) > 0 {
				comments[server.Key] = own
				e.reportIn(file.name, strings.Join(own, "\n"), file.text)
			}
		}
	}
	servers, redacted := jsonc.NewObject(), []*jsonc.Node{}
	for _, server := range inUse {
		summary.Servers = append(summary.Servers, ocm.Server{Name: server.Key, Type: server.Get("type").Str()})
		for _, marker := range e.redactor.Server(server.Key, server.Node) {
			e.secrets.MCP[marker.Name] = marker.Value
			summary.Redactions = append(summary.Redactions, ocm.ServerRedaction{
				Server: server.Key, Location: marker.Where, Name: marker.Name,
			})
		}
		servers.Children, redacted = append(servers.Children, server.Neutral().Node), append(redacted, server.Node)
	}
	err := e.addBytes(TierMCP, serversName, 0o644, jsonc.NewDocument(servers).Bytes())
	if err == nil && len(comments) > 0 {
		_, err = e.out.Add(TierMCP, commentsName, 0o644, encoded(comments))
	}
	for _, file := range e.setup.files {
		err = cmp.Or(err, e.addAsWritten(file, redacted))
	}
	return err
}

// A ServerItem is an MCP server of the archive.
type ServerItem struct {
	Name string `json:"name"`
	Outcome
	Type        string   `json:"type"`
	Runs        string   `json:"runs"` // Its command or URL.
	Disabled    bool     `json:"disabled"`
	Status      string   `json:"status"` // ready, needs install, needs path fix, or remote.
	Differences []string `json:"differences"`
	File        string   `json:"file"`
}

type incomingServer struct {
	mcpconfig.Server
	comments []string
	tier     string
}

func (i *importer) mcp(context.Context) error {
	servers, err := i.readServers()
	if err != nil {
		return err
	}
	for _, name := range i.OverwriteMCP {
		if !slices.ContainsFunc(servers, func(s incomingServer) bool { return s.Key == name }) {
			return fmt.Errorf("--overwrite-mcp names %q, and the archive has no such server", name)
		}
	}
	for _, server := range servers {
		i.plan.Servers = append(i.plan.Servers, i.planServer(server))
	}
	return nil
}

func (i *importer) readServers() (servers []incomingServer, err error) {
	comments, listed := map[string][]string{}, jsonc.NewObject()
	if member, ok := i.in.Member(commentsName); ok {
		if err := decode(member, config.MaxSize, &comments); err != nil {
			return nil, err
		}
	}
	if member, ok := i.in.Member(serversName); ok {
		doc, err := parseMember(member)
		if err != nil {
			return nil, err
		}
		listed = doc.Root
	}
	if len(listed.Children)+len(i.configServers) > maxServers {
		return nil, fmt.Errorf("it is past the limit of %d MCP servers", maxServers)
	}
	for _, node := range listed.Members() {
		if !mcpconfig.IsServer(node) {
			return nil, fmt.Errorf(`%s is damaged: the server %q is of neither type "local" nor "remote"`,
				serversName, node.Key)
		}
		servers = append(servers, incomingServer{
			mcpconfig.Server{Node: node, Layout: mcpconfig.Legacy}, comments[node.Key], TierMCP,
		})
	}
	for _, inConfig := range slices.Backward(i.configServers) {
		if !slices.ContainsFunc(servers, func(s incomingServer) bool { return s.Key == inConfig.Key }) {
			servers = append(servers, inConfig)
		}
	}
	return servers, nil
}

func (i *importer) planServer(incoming incomingServer) *ServerItem {
	i.remap(incoming.Node)
	i.relocate(incoming.Node)
	live, local := i.findServer(incoming.Key)
	if local.Node == nil {
		live, local.Layout = i.serversFile()
	}
	server := incoming.In(local.Layout).Switched(incoming.Off() || i.DisableMCP)
	item := &ServerItem{
		Name: server.Key, Type: server.Get("type").Str(),
		Runs: runs(redact.Hidden(server.Node)), Disabled: server.Off(),
		Status: i.rate(server.Node), Differences: []string{}, File: live.path,
	}
	archived := server.Clone()
	i.arrivals = append(i.arrivals, arrival{"server " + server.Key, i.ConfigDir, incoming.Clone(), true})
	secrets := redact.Restore(server.Node, i.restorable(incoming.tier))
	overwrite := slices.Contains(i.OverwriteMCP, server.Key)
	if broken := slices.IndexFunc(i.configs, func(c *liveConfig) bool { return c.err != nil }); broken >= 0 {
		c := i.configs[broken]
		item.Outcome = Outcome{Failed, fmt.Sprintf("%s cannot be read: %s", c.path, host.Cause(c.err))}
		return item
	}
	if local.Node == nil {
		item.Action = Add
		if file, written := i.claimWaiting(incoming.Server); file != nil {
			if i.DisableMCP && !written.Off() {
				written.Switched(true)
			}
			item.File, file.secrets = file.path, redact.Restore(written.Node, i.restored.MCP) || file.secrets
			return item
		}
		i.dropWaiting(func(name string) bool { return name == server.Key })
		if live.doc == nil {
			live.doc = jsonc.NewDocument(
				jsonc.NewObject(jsonc.NewString("https://opencode.ai/config.json").Named("$schema")))
		}
		if !mcpconfig.Put(live.doc.Root, server) {
			item.Outcome = Outcome{Failed, fmt.Sprintf(`the "mcp" of %s is not an object`, live.path)}
			return item
		}
		server.Adopt(commented(incoming.comments))
	} else {
		// --import-mcp-disabled is for what is written. It is no reason to differ from a server that is here and on.
		current := local.In(local.Layout).Switched(local.Off() || i.DisableMCP).Node
		if i.same(archived, server.Node, current, overwrite) {
			item.Action, item.Disabled = Unchanged, local.Off()
			return item
		}
		item.Differences = i.differences(archived, current)
		if !overwrite {
			item.Outcome = Outcome{
				Conflict, "this machine's stays; --overwrite-mcp " + server.Key + " takes the archive's",
			}
			return item
		}
		item.Action = Replace
		local.Become(server.Node)
	}
	live.change, live.secrets = cmp.Or(live.change, Merge), live.secrets || secrets
	return item
}

// commented returns a node with the given comments. Whatever else the text holds is dropped with the node.
func commented(comments []string) *jsonc.Node {
	doc, err := jsonc.Parse([]byte("[\n" + strings.Join(comments, "\n") + "\n0]"))
	if err != nil {
		return nil
	}
	return doc.Root
}

// findServer returns the server of a name that OpenCode would use, and its file.
func (i *importer) findServer(name string) (*liveConfig, mcpconfig.Server) {
	for _, c := range slices.Backward(i.configs) {
		if c.doc == nil {
			continue
		}
		for _, server := range slices.Backward(mcpconfig.List(c.doc.Root)) {
			if server.Key == name && !i.isWaiting(server.Node) {
				return c, server
			}
		}
	}
	return nil, mcpconfig.Server{}
}

// serversFile returns where a new server goes: to the others, or else, in the archive's layout, into the file that
// loads last.
func (i *importer) serversFile() (*liveConfig, mcpconfig.Layout) {
	file, layout := i.configs[0], mcpconfig.Legacy
	if i.in.Manifest.MCPLayout == string(mcpconfig.V2) {
		layout = mcpconfig.V2
	}
	if i.configs[1].exists() {
		file = i.configs[1]
	}
	for _, c := range slices.Backward(i.configs) {
		if c.doc != nil && mcpconfig.LayoutOf(c.doc.Root) != "" {
			return c, mcpconfig.LayoutOf(c.doc.Root)
		}
	}
	return file, cmp.Or(i.replacedLayout, layout)
}
