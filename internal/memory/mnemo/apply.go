package mnemo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/internal/base/host"
)

// Apply executes a plan. Additions go through "mnemo import". Updates and retirements go one by one
// through mnemo's MCP tools, and those that fail are returned while the others go on. A rerun takes up what is left.
func (c *Client) Apply(ctx context.Context, p *Plan, now time.Time) (failures []error, err error) {
	if len(p.adds) > 0 {
		if err := c.add(ctx, p.document(now)); err != nil {
			return nil, err
		}
	}
	if len(p.changes) == 0 {
		return nil, nil
	}
	running, kill := context.WithCancel(ctx)
	defer kill()
	server := &mcp.CommandTransport{Command: c.env.Command(running, c.program, "mcp", "--tools=agent,admin")}
	// step bounds one exchange, and ends a server that hangs in it.
	step := func(exchange func(context.Context) error) error {
		bounded, cancel := c.deadline(ctx, "mcp")
		defer cancel()
		defer context.AfterFunc(bounded, kill)()
		return host.WhyStopped(bounded, exchange(bounded))
	}
	var session *mcp.ClientSession
	if err := step(func(ctx context.Context) (err error) {
		session, err = mcp.NewClient(&mcp.Implementation{Name: "lore", Version: "1"}, nil).Connect(ctx, server, nil)
		return err
	}); err != nil {
		return nil, fmt.Errorf(`"mnemo mcp" did not start: %w`, err)
	}
	defer session.Close()
	for _, change := range p.changes {
		switch err := step(func(ctx context.Context) error { return change.apply(ctx, session) }); {
		case ctx.Err() != nil || errors.Is(err, host.ErrHung):
			return failures, cmp.Or(ctx.Err(), err)
		case err != nil:
			failures = append(failures, fmt.Errorf("mnemo did not change %q: %w", change.held.Title, err))
		}
	}
	return failures, nil
}

func (c change) apply(ctx context.Context, session *mcp.ClientSession) error {
	// mnemo keeps ten tags. The user's own stay, and lore's mark goes first so that it always fits.
	tags := slices.DeleteFunc(slices.Clone(c.held.Tags), func(tag string) bool { return tag == retiredTag })
	if o := c.wanted; o != nil {
		return c.call(ctx, session, "mem_update", map[string]any{
			"title": o.Title, "content": o.Content, "type": o.Type, "scope": o.Scope, "topic_key": o.TopicKey,
			"tags": strings.Join(tags, ","),
		})
	}
	tags = slices.Insert(tags, 0, retiredTag)
	if err := c.call(ctx, session, "mem_update", map[string]any{"tags": strings.Join(tags, ",")}); err != nil {
		return err
	}
	return c.call(ctx, session, "mem_delete", nil)
}

func (c change) call(ctx context.Context, session *mcp.ClientSession, tool string, fields map[string]any) error {
	arguments := map[string]any{"id": c.held.ID}
	if c.held.Ref != "" {
		arguments = map[string]any{"ref": c.held.Ref}
	}
	maps.Copy(arguments, fields)
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil || !result.IsError {
		return err
	}
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			return errors.New(text.Text)
		}
	}
	return errors.New(tool + " failed")
}
