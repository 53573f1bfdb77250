package db

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// The types of row that make up a conversation. Any other, such as "compaction" or "system", is only named.
const (
	User      = "user"
	Assistant = "assistant"
	Idle      = "idle" // Ends a turn of v2.
)

// The types of part that have content.
const (
	Text      = "text"
	Reasoning = "reasoning"
	Tool      = "tool"
	File      = "file"
)

// A Row is one entry of a history, the same for either layout.
type Row struct {
	ID      string
	Type    string
	Time    int64
	Parts   []Part
	Model   Model
	Tokens  *Tokens
	Failure *Failure

	finish    string
	completed bool
	fromV1    bool // No idle row will follow it.
}

// A Part is a piece of a message.
type Part struct {
	Type string
	Text string // For a file, its name.
	Call *Call  // For a tool.
}

// A Call is a tool call with its outcome. A call that never ended has a Failure.
type Call struct {
	ID         string
	Name       string
	Input      json.RawMessage
	Output     []Part
	Failure    *Failure
	Start, End int64
}

// Tokens is a reply's usage. Output does not include Reasoning.
type Tokens struct {
	Input, Output, Reasoning float64
	Cache                    struct{ Read, Write float64 }
}

// A Failure is why a reply, a call or a turn ended early.
type Failure struct{ Type, Message string }

// Aborted is the type of the Failure that a user's interrupt causes.
const Aborted = "aborted"

// UnmarshalJSON reads the three forms that OpenCode stores: v2's, v1's for a message, and v1's plain string for a tool.
func (f *Failure) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*f = Failure{Message: text}
		return nil
	}
	var stored struct {
		Type, Message, Name string
		Data                struct{ Message string }
	}
	err := json.Unmarshal(data, &stored)
	*f = Failure{cmp.Or(stored.Type, stored.Name), cmp.Or(stored.Message, stored.Data.Message)}
	if f.Type == "MessageAbortedError" {
		f.Type = Aborted
	}
	return err
}

// callFailure returns why a call with the given status has no result, or nil if it has one.
func callFailure(status string, stored *Failure) *Failure {
	switch status {
	case "completed":
		return nil
	case "error":
		return cmp.Or(stored, &Failure{})
	}
	return &Failure{Aborted, "The call never finished."}
}

func decode(id string, data []byte, into any) error {
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("the row %s is damaged: %w", id, err)
	}
	return nil
}
