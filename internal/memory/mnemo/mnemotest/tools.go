package mnemotest

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func serve() error {
	server := mcp.NewServer(&mcp.Implementation{Name: "mnemo", Version: "stand-in"}, nil)
	for name, edit := range map[string]func(o, arguments record) error{"mem_update": update, "mem_delete": softDelete} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(
			_ context.Context, _ *mcp.CallToolRequest, arguments record,
		) (*mcp.CallToolResult, any, error) {
			identity := dialect("id", "ref")
			if arguments[identity] == nil {
				return nil, nil, errors.New(identity + " is required")
			}
			return &mcp.CallToolResult{}, nil, change(func(db *database) error {
				return edit(find(db.Observations, identity, arguments[identity]), arguments)
			})
		})
	}
	return server.Run(context.Background(), &mcp.StdioTransport{})
}

func update(o, arguments record) error {
	if o == nil || o["deleted_at"] != nil || o["is_deleted"] == true {
		return errors.New("no such observation")
	}
	for key, value := range arguments {
		switch key {
		case "title", "content":
			private := regexp.MustCompile(`(?is)<private>.*?</private>`)
			clean := strings.TrimSpace(private.ReplaceAllString(text(value), "[REDACTED]"))
			o[key] = clean[:min(len(clean), 50_000)]
		case "type", "scope", "topic_key":
			o[key] = value
		case "tags":
			var tags []any
			for tag := range strings.SplitSeq(text(value), ",") {
				tags = append(tags, tag)
			}
			o[key] = tags
		}
	}
	revisions, _ := o["revision_count"].(float64)
	normalise(o)["revision_count"] = revisions + 1
	return nil
}

func softDelete(o, arguments record) error {
	switch {
	case arguments["hard_delete"] == true:
		return errors.New("an importer must leave a trace of what it deletes")
	case o == nil: // mnemo reports success.
	case isV2():
		o["is_deleted"] = true
	default:
		o["deleted_at"] = "2026-01-01 00:00:00"
	}
	return nil
}
