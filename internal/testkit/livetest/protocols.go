package livetest

import (
	"encoding/json"
	"fmt"
	"io"
)

// The mock also speaks the protocols of Claude Code and Codex. There it answers with text only.

func sendEvent(w io.Writer, name string, fields object) {
	fields["type"] = name
	data, _ := json.Marshal(fields)
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", name, data)
}

// sendMessage answers in Anthropic's messages API.
func sendMessage(w io.Writer, text string) {
	usage := object{"input_tokens": 100, "output_tokens": 30}
	sendEvent(w, "message_start", object{"message": object{
		"id": "m", "type": "message", "role": "assistant", "model": "m", "content": []any{}, "usage": usage,
	}})
	sendEvent(w, "content_block_start", object{"index": 0, "content_block": object{"type": "text", "text": ""}})
	sendEvent(w, "content_block_delta", object{"index": 0, "delta": object{"type": "text_delta", "text": text}})
	sendEvent(w, "content_block_stop", object{"index": 0})
	sendEvent(w, "message_delta", object{"delta": object{"stop_reason": "end_turn"}, "usage": usage})
	sendEvent(w, "message_stop", object{})
}

// sendResponse answers in OpenAI's responses API.
func sendResponse(w io.Writer, text string) {
	sendEvent(w, "response.created", object{"response": object{"id": "r"}})
	sendEvent(w, "response.output_item.done", object{"item": object{
		"type": "message", "role": "assistant", "id": "m", "content": []object{{"type": "output_text", "text": text}},
	}})
	sendEvent(w, "response.completed", object{"response": object{"id": "r"}})
}
