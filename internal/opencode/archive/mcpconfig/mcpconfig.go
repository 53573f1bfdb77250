// Package mcpconfig finds the MCP servers in an OpenCode config, and spells a server for either of its two layouts.
// One file may use both.
package mcpconfig

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
)

// A Layout is where servers stand, and how their fields are spelled.
type Layout string

// The layouts, by their names in a manifest.
const (
	Legacy Layout = "legacy" // mcp.NAME, with "enabled".
	V2     Layout = "v2"     // mcp.servers.NAME, with "disabled".
)

// A Server is a member of a config's tree, whose key is the server's name.
type Server struct {
	*jsonc.Node
	Layout Layout
}

// IsServer reports whether a value is a whole server. An entry with only "enabled" is a switch for one defined
// elsewhere.
func IsServer(node *jsonc.Node) bool {
	kind := node.Get("type").Str()
	return kind == "local" || kind == "remote"
}

// holder returns the object that holds the servers of a layout, or nil.
func holder(root *jsonc.Node, layout Layout) *jsonc.Node {
	node := root.Get("mcp")
	if layout == V2 {
		node = node.Get("servers")
	}
	if !node.Is(jsonc.Object) || layout == V2 && IsServer(node) { // A legacy server may be called "servers".
		return nil
	}
	return node
}

// List returns the servers of a config. Of two with one name, OpenCode uses the later.
func List(root *jsonc.Node) (servers []Server) {
	for _, layout := range []Layout{Legacy, V2} {
		for _, member := range holder(root, layout).Members() {
			if IsServer(member) {
				servers = append(servers, Server{member, layout})
			}
		}
	}
	return servers
}

// LayoutOf returns the layout that a config uses, or "" if it shows none.
func LayoutOf(root *jsonc.Node) Layout {
	switch {
	case holder(root, V2) != nil:
		return V2
	case len(List(root)) > 0:
		return Legacy
	}
	return ""
}

// Cut takes the servers out of a config, and returns them. The objects that are then empty go too, unless they hold a
// comment.
func Cut(root *jsonc.Node) []Server {
	servers := List(root)
	Drop(root, func(*jsonc.Node) bool { return true })
	prune(root, func(node *jsonc.Node) bool { return len(node.Comments()) == 0 })
	return servers
}

// Settings returns a copy of a config without its servers, and without the objects that held nothing else.
func Settings(root *jsonc.Node) *jsonc.Node {
	root = root.Clone()
	Cut(root)
	prune(root, func(*jsonc.Node) bool { return true })
	return root
}

// Drop takes some of the servers out of a config.
func Drop(root *jsonc.Node, unwanted func(server *jsonc.Node) bool) {
	for _, node := range []*jsonc.Node{holder(root, V2), holder(root, Legacy)} {
		if node != nil {
			node.Children = slices.DeleteFunc(node.Children, func(n *jsonc.Node) bool {
				return IsServer(n) && unwanted(n)
			})
		}
	}
}

// prune removes the empty holders that are spare.
func prune(root *jsonc.Node, spare func(holder *jsonc.Node) bool) {
	if node := holder(root, V2); node != nil && len(node.Children) == 0 && spare(node) {
		root.Get("mcp").Remove("servers")
	}
	if node := holder(root, Legacy); node != nil && len(node.Children) == 0 && spare(node) {
		root.Remove("mcp")
	}
}

// Remember returns a function that undoes a [Cut]. The edits to settings and servers in between stay.
func Remember(root *jsonc.Node) (uncut func()) {
	children := map[*jsonc.Node][]*jsonc.Node{}
	for _, node := range []*jsonc.Node{root, holder(root, Legacy), holder(root, V2)} {
		if node != nil {
			// OpenCode ignores the earlier of two members with one key, and a Cut may drop it unseen.
			children[node] = slices.DeleteFunc(slices.Clone(node.Children), func(child *jsonc.Node) bool {
				return (child.Key == "mcp" || child.Key == "servers") && node.Get(child.Key) != child
			})
		}
	}
	return func() {
		for node, own := range children {
			node.Children = own
		}
	}
}

// Put adds a server that is already spelled for its layout. It reports false if the config has no room for it.
func Put(root *jsonc.Node, server Server) bool {
	if mcp := root.Ensure("mcp"); server.Layout == V2 && mcp.Is(jsonc.Object) {
		mcp.Ensure("servers")
	}
	node := holder(root, server.Layout)
	if node != nil {
		node.Set(server.Key, server.Node)
	}
	return node != nil
}

// Off reports whether a server is switched off. OpenCode heeds only the key of the server's own layout.
func (s Server) Off() bool {
	if s.Layout == V2 {
		return s.Get("disabled").True()
	}
	return s.Get("enabled").False()
}

// Neutral returns a copy as an archive holds it: without comments, and with "enabled": false if it is off.
func (s Server) Neutral() Server {
	return Server{Plain(s.Node).Named(s.Key), Legacy}.Switched(s.Off())
}

// Switched turns a server off or on, and returns it.
func (s Server) Switched(off bool) Server {
	s.Remove("enabled")
	s.Remove("disabled")
	switch {
	case off && s.Layout == V2:
		s.Set("disabled", jsonc.NewBool(true))
	case off:
		s.Set("enabled", jsonc.NewBool(false))
	}
	return s
}

// In returns a copy spelled for a layout. A field in the other layout's spelling would be ignored, or would make
// OpenCode discard the server.
func (s Server) In(layout Layout) Server {
	out := Server{Plain(s.Node).Named(s.Key), layout}.Switched(s.Off())
	for _, names := range [][2]string{
		{"clientId", "client_id"}, {"clientSecret", "client_secret"}, {"callbackPort", "callback_port"},
		{"redirectUri", "redirect_uri"}, {"authServerMetadataUrl", "auth_server_metadata_url"},
	} {
		from, to := names[0], names[1]
		if layout == Legacy {
			from, to = to, from
		}
		if field := out.Get("oauth", from); field != nil && out.Get("oauth", to) == nil {
			field.Key = to
		}
	}
	switch timeout := out.Get("timeout"); {
	case layout == V2 && timeout.Is(jsonc.Number):
		timeout.Become(jsonc.NewObject(Plain(timeout).Named("startup"),
			Plain(timeout).Named("catalog"), Plain(timeout).Named("execution")).OneLine())
	case layout == Legacy && timeout.Is(jsonc.Object) && len(timeout.Children) > 0:
		timeout.Become(slices.MaxFunc(timeout.Children, func(a, b *jsonc.Node) int {
			return cmp.Compare(number(a), number(b))
		}))
	case layout == Legacy && timeout.Is(jsonc.Object):
		out.Remove("timeout")
	}
	return out
}

func number(node *jsonc.Node) float64 {
	value, _ := node.Value().(float64)
	return value
}

// Plain returns a copy of a value that prints as strict JSON.
func Plain(node *jsonc.Node) *jsonc.Node {
	plain := &jsonc.Node{Kind: node.Kind, Text: node.Text}
	if node.Kind == jsonc.Placeholder {
		plain.Kind = jsonc.String
	}
	for _, child := range slices.Concat(node.Items(), node.Members()) {
		plain.Children = append(plain.Children, Plain(child).Named(child.Key))
	}
	return plain
}
