package native

import (
	"maps"
	"strconv"

	"github.com/lore/lore/internal/base/jsonc"
)

// Servers returns the section of MCP servers, whose keys are relative to "mcp".
func Servers() Section {
	return Section{V2: "servers", v1: serverV1(), v2: serverV2(), translate: translateServer}
}

// IsServerV1 reports whether a member of "mcp" is a v1 entry, and not one of v2's own keys.
func IsServerV1(member *jsonc.Node) bool {
	kind := member.Get("type").Str()
	return member.Key != "servers" && member.Key != "timeout" || kind == "local" || kind == "remote"
}

// oauthNames returns pairs of a v1 key and its v2 name.
func oauthNames() []string {
	return []string{
		"clientId", "client_id", "clientSecret", "client_secret",
		"callbackPort", "callback_port", "redirectUri", "redirect_uri",
	}
}

func server(common, oauth fields) shape {
	local := fields{
		"type": literal(words("local", "remote")), "command": list(text()),
		"cwd": text(), "environment": record(text()),
	}
	remote := fields{
		"type": local["type"], "url": text(), "headers": record(text()),
		"oauth": either(object(oauth), scalarOnly(off())),
	}
	maps.Copy(local, common)
	maps.Copy(remote, common)
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if n.Get("type").Str() == "remote" {
			return object(remote, "url")(r, path, n)
		}
		return object(local, "type", "command")(r, path, n)
	}
}

func serverV1() shape {
	oauth := fields{
		"scope": text(), "clientId": text(), "clientSecret": text(), "callbackPort": whole(1), "redirectUri": text(),
	}
	for names := oauthNames(); len(names) > 0; names = names[2:] {
		oauth[names[1]] = foreign(names[0])
	}
	return server(fields{
		"enabled": literal(boolean()), "codemode": boolean(), "timeout": whole(1), "disabled": foreign("enabled"),
	}, oauth)
}

func serverV2() shape {
	oauth := fields{
		"scope": text(), "client_id": text(), "client_secret": text(),
		"callback_port": whole(1), "redirect_uri": text(),
		"auth_server_metadata_url": text(),
	}
	return server(fields{
		"disabled": boolean(), "codemode": boolean(), "timeout": timeouts(whole(1)),
		"protocol": text(), "enabled": foreign("disabled"),
	}, withForeign(oauth, oauthNames()...))
}

// timeouts accepts one number for all three.
func timeouts(each shape) shape {
	long := object(fields{"startup": each, "catalog": each, "execution": each})
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if n.Is(jsonc.Number) {
			n = spreadTimeout(n.Clone())
		}
		return long(r, path, n)
	}
}

func spreadTimeout(n *jsonc.Node) *jsonc.Node {
	return n.Reshape(jsonc.Object, n.Bare().Named("startup"),
		n.Bare().Named("catalog"), n.Bare().Named("execution")).OneLine()
}

func translateServer(server *jsonc.Node) {
	commentOut(server, "disabled", "protocol")
	if enabled := server.Get("enabled"); enabled != nil {
		enabled.Key, enabled.Text = "disabled", strconv.FormatBool(!enabled.True())
	}
	if timeout := server.Get("timeout"); timeout != nil {
		spreadTimeout(timeout)
	}
	oauth := server.Get("oauth")
	commentOut(oauth, "client_id", "client_secret", "callback_port", "redirect_uri", "auth_server_metadata_url")
	rename(oauth, oauthNames()...)
}

// readMCP returns v2's reading of "mcp" and of v1's experimental.mcp_timeout, or nil.
func (r *reader) readMCP(root *jsonc.Node) *jsonc.Node {
	section, mcp := Servers(), r.unit(record(anything), "mcp", root.Get("mcp"))
	servers, timeout := jsonc.NewObject(), jsonc.NewObject()
	if shared := root.Get("experimental", "mcp_timeout"); whole(1).accepts(shared) {
		timeout.Children = []*jsonc.Node{shared.Bare().Named("catalog"), shared.Bare().Named("execution")}
	}
	var own *jsonc.Node
	entries := entrySet{}
	for _, member := range mcp.Members() {
		path := below("mcp", member)
		switch {
		case member.Get("type") == nil && member.Get("enabled").Is(jsonc.Bool):
			r.losses = append(r.losses, lossAt(Dropped, path, member, `a whole server, with a "type"`))
		case IsServerV1(member):
			entries.add(r, path, section.read(r, path, member))
		case member.Key == "servers":
			own = r.unit(record(alone(section.v2)), path, member)
		default:
			timeout.Children = append(timeout.Children, r.unit(timeouts(alone(whole(1))), path, member).Members()...)
		}
	}
	for _, entry := range own.Members() {
		entries.add(r, below("mcp.servers", entry), entry)
	}
	servers.Children = entries.nodes
	kept := jsonc.NewObject()
	for _, part := range []*jsonc.Node{timeout.Named("timeout"), servers.Named("servers")} {
		if len(part.Children) > 0 {
			kept.Set(part.Key, part)
		}
	}
	if len(kept.Children) == 0 && (mcp == nil || len(mcp.Children) > 0) {
		return nil
	}
	return kept.Named("mcp")
}
