package convert

import "github.com/lore/lore/internal/opencode/dsh/eventlog"

// systemHead returns the empty system message with which formats 3 and 4 start. DSH puts its own prompt in its place.
func systemHead(format eventlog.Format, id string) *eventlog.Message {
	source := eventlog.Source{Kind: "system-prompt"}
	if format == 3 {
		source = eventlog.Source{Kind: "plugin", Plugin: "@deepseek-ai/dsh-system-prompt"}
	}
	return &eventlog.Message{ID: id, Role: "system", Source: source, Content: []eventlog.Block{}}
}

// toolResult returns a call's result: a block in a user's message, or in format 4 a message with its own role.
func toolResult(format eventlog.Format, id, callID string, content []eventlog.Block, failed bool) *eventlog.Message {
	source := eventlog.Source{Kind: "tool", CallID: callID}
	if format == 4 {
		return &eventlog.Message{
			ID: id, Role: "tool", Source: source, ToolCallID: callID, Content: content, IsError: failed,
		}
	}
	return &eventlog.Message{ID: id, Role: "user", Source: source, Content: []eventlog.Block{
		{Type: eventlog.ResultBlock, ToolCallID: callID, Content: content, IsError: &failed},
	}}
}

// stream returns the record of how a reply arrived. Format 0 has none, and format 3 accepts an empty one.
func stream(format eventlog.Format, time int64, content []eventlog.Block) []eventlog.StreamItem {
	switch format {
	case 0:
		return nil
	case 3:
		return []eventlog.StreamItem{}
	}
	var items []eventlog.StreamItem
	add := func(chunk eventlog.Chunk) {
		items = append(items, eventlog.StreamItem{Type: "chunk", Time: time, Chunk: chunk})
	}
	finish := "stop"
	for i, block := range content {
		add(eventlog.Chunk{Type: "block-start", Index: &i, BlockType: block.Type})
		add(eventlog.Chunk{Type: "block-end", Index: &i, Block: &block})
		if block.Type == eventlog.CallBlock {
			finish = "tool-calls"
		}
	}
	add(eventlog.Chunk{Type: "finish", Reason: &eventlog.Reason{Kind: finish}})
	return items
}
