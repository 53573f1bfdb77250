// Package eventlog describes the log in which DeepSeek Harness (DSH) keeps a session, and the rules that it must obey.
//
// DSH's writer checks little: it stores a log that its reader then refuses, for good. So whatever is to be written
// goes through [State.Validate] first.
package eventlog

import (
	"encoding/json"
	"fmt"
)

// A Format is a version of the log.
type Format int

// Formats returns the formats that this package knows.
func Formats() []Format { return []Format{0, 3, 4} }

// A Header opens a log, and never changes.
type Header struct {
	Version         Format `json:"version"`
	ID              string `json:"id"`
	CreatedAt       int64  `json:"createdAt"`
	Cwd             string `json:"cwd,omitempty"`
	IsSeeded        *bool  `json:"isSeeded,omitempty"` // From format 3.
	DelegationDepth int    `json:"delegationDepth"`
	AgentPreset     string `json:"agentPreset,omitempty"`
}

// The types of event that an import writes. DSH has many more.
const (
	TurnStart        = "turn/start"
	TurnEnd          = "turn/end"
	StepStart        = "step/start"
	StepEnd          = "step/end"
	SystemMessage    = "system/message"
	UserMessage      = "user/message"
	AssistantMessage = "assistant/message"
	ToolCall         = "tool/call"
	ToolResult       = "tool/result"
	SessionTitle     = "session/title"
)

// Append is the SurfaceOp of a message that joins the end of what the model sees.
const Append = "append"

// An Event is one entry of a log.
type Event struct {
	Type            string `json:"type"`
	Seq             int    `json:"seq"`
	Time            int64  `json:"time"`
	Data            Data   `json:"data"`
	SurfaceOp       string `json:"surfaceOp,omitempty"`
	SourceEventSeqs []int  `json:"sourceEventSeqs,omitempty"`
}

// Data is the payload of an event. Each type of event uses a few of its fields.
type Data struct {
	Turn int `json:"turn,omitempty"`
	Step int `json:"step,omitempty"`

	// A user's message is the payload itself, and a title has a Source too.
	ID      string  `json:"id,omitempty"`
	Role    string  `json:"role,omitempty"`
	Source  Source  `json:"source,omitzero"`
	Content []Block `json:"content,omitzero"`

	Message *Message     `json:"message,omitempty"`
	Usage   *Usage       `json:"usage,omitempty"`
	Stream  []StreamItem `json:"stream,omitzero"` // From format 3.

	CallID    string `json:"callId,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Error     *Error `json:"error,omitempty"`

	Reason *Reason `json:"reason,omitempty"`

	Title       string `json:"title,omitempty"`
	MessageSeqs []int  `json:"messageSeqs,omitzero"`
}

// A Message is what the model sees of an event.
type Message struct {
	ID         string  `json:"id"`
	Role       string  `json:"role"`
	Source     Source  `json:"source"`
	Content    []Block `json:"content"`
	ToolCallID string  `json:"toolCallId,omitempty"` // From format 4, as is IsError.
	IsError    bool    `json:"isError,omitempty"`
}

// A Source says who made a message.
type Source struct {
	Kind     string `json:"kind"`
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	CallID   string `json:"callId,omitempty"`
	Plugin   string `json:"plugin,omitempty"`
}

// The types of block that an import writes.
const (
	TextBlock      = "text"
	ReasoningBlock = "reasoning"
	CallBlock      = "tool-call"
	ResultBlock    = "tool-result" // Until format 3.
)

// A Block is a piece of a message.
type Block struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`

	ID        string `json:"id,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`

	ToolCallID string  `json:"toolCallId,omitempty"`
	Content    []Block `json:"content,omitzero"`
	IsError    *bool   `json:"isError,omitempty"`
}

// Usage counts a reply's tokens. Output includes Reasoning.
type Usage struct {
	Input      int64 `json:"inputTokens"`
	Output     int64 `json:"outputTokens"`
	Reasoning  int64 `json:"reasoningTokens"`
	CacheRead  int64 `json:"cacheReadTokens"`
	CacheWrite int64 `json:"cacheWriteTokens"`
}

// A StreamItem records a chunk of a reply as it arrived.
type StreamItem struct {
	Type  string `json:"type"`
	Time  int64  `json:"time"`
	Chunk Chunk  `json:"chunk"`
}

// A Chunk opens a block, closes one, or finishes the reply.
type Chunk struct {
	Type      string  `json:"type"`
	Index     *int    `json:"index,omitempty"`
	BlockType string  `json:"blockType,omitempty"`
	Block     *Block  `json:"block,omitempty"`
	Reason    *Reason `json:"reason,omitempty"`
}

// A Reason says why a turn or a reply ended.
type Reason struct {
	Kind   string  `json:"kind"`
	Reason *Reason `json:"reason,omitempty"`
	Error  *Error  `json:"error,omitempty"`
}

// An Error has a Name for a tool, and a Message for a turn.
type Error struct {
	Name    string `json:"name,omitempty"`
	Message string `json:"message,omitempty"`
	Code    string `json:"code"`
}

// UnmarshalJSON reads what [Scan] needs of a stored event, and no more: the rest belongs to DSH and its plugins, which
// may give a field of the same name any shape.
func (e *Event) UnmarshalJSON(data []byte) error {
	var envelope struct {
		Type string
		Seq  int
		Time int64
		Data json.RawMessage
	}
	if err := json.Unmarshal(data, &envelope); err != nil {
		return err
	}
	*e = Event{Type: envelope.Type, Seq: envelope.Seq, Time: envelope.Time}
	switch e.Type {
	case TurnStart, TurnEnd, UserMessage, AssistantMessage, ToolCall, SessionTitle:
		var known struct {
			Turn              int
			ID, CallID, Title string
			Message           struct{ ID string }
		}
		if err := json.Unmarshal(envelope.Data, &known); err != nil {
			return fmt.Errorf("event %d (%s): %w", e.Seq, e.Type, err)
		}
		e.Data = Data{
			Turn: known.Turn, ID: known.ID, CallID: known.CallID,
			Title: known.Title, Message: &Message{ID: known.Message.ID},
		}
	}
	return nil
}
