// Package convert turns an OpenCode history into the events of a DSH log. It is pure: [Prepare] decides what is kept,
// and [Transcript.Events] continues a log with what that log lacks.
//
// Session, message and call ids are those that the plugin dsh-opencode-session-sync gives, so its imports continue.
package convert

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/lore/lore/internal/opencode/db"
)

// Options say what is kept, and how it is labelled.
type Options struct {
	TitlePrefix string
	AgentPreset string
	Reasoning   bool
	ToolCalls   bool
	MaxChars    int // In one block; 0 is no cap.
}

// A Tally counts what a session has that its log does not.
type Tally struct {
	Rows      map[string]int `json:"skipped"`       // By OpenCode's type, or as "unfinished", "rewound" or "empty".
	Parts     map[string]int `json:"skipped_parts"` // Pieces of messages, by type.
	Truncated int            `json:"truncated"`     // Blocks cut at the cap.
}

// NewTally returns an empty tally.
func NewTally() Tally { return Tally{Rows: map[string]int{}, Parts: map[string]int{}} }

// Add adds another tally to t.
func (t *Tally) Add(other Tally) {
	for kind, n := range other.Rows {
		t.Rows[kind] += n
	}
	for kind, n := range other.Parts {
		t.Parts[kind] += n
	}
	t.Truncated += other.Truncated
}

// A Transcript is the part of a session that belongs in DSH.
type Transcript struct {
	Tally Tally

	session db.Session
	history db.History
	options Options
	turns   []turn
}

type turn struct {
	messages []db.Row
	failure  *db.Failure
	end      int64
}

// Prepare keeps the prompts and replies of the finished turns, and counts the rest.
func Prepare(session db.Session, history db.History, options Options) *Transcript {
	t := &Transcript{Tally: NewTally(), session: session, history: history, options: options}
	for _, rows := range history.Turns {
		t.addTurn(rows)
	}
	for range history.Unfinished {
		t.Tally.Rows["unfinished"]++
	}
	for range history.Rewound {
		t.Tally.Rows["rewound"]++
	}
	return t
}

// Empty reports whether there is nothing to import.
func (t *Transcript) Empty() bool { return len(t.turns) == 0 }

// Unfinished reports whether a turn is being held back until it ends.
func (t *Transcript) Unfinished() bool { return len(t.history.Unfinished) > 0 }

func (t *Transcript) addTurn(rows db.Turn) {
	kept := turn{failure: rows.Failure()}
	for _, row := range rows {
		switch {
		case row.Type == db.Idle && len(kept.messages) > 0:
			kept.end = row.Time
		case row.Type != db.User && row.Type != db.Assistant:
			t.Tally.Rows[cmp.Or(row.Type, "unknown")]++
		default:
			if row.Parts = t.keepParts(row.Parts, row.Type == db.Assistant); len(row.Parts) > 0 {
				kept.messages = append(kept.messages, row)
			} else {
				t.Tally.Rows["empty"]++
			}
		}
	}
	if len(kept.messages) > 0 {
		t.turns = append(t.turns, kept)
	}
}

// keepParts returns only text, and in a reply also reasoning and calls.
func (t *Transcript) keepParts(parts []db.Part, reply bool) (kept []db.Part) {
	for _, part := range parts {
		switch {
		case part.Type == db.Text, part.Type == db.Reasoning && reply && t.options.Reasoning:
			if strings.TrimSpace(part.Text) != "" {
				kept = append(kept, db.Part{Type: part.Type, Text: t.cut(part.Text)})
			}
		case part.Type == db.Tool && reply && t.options.ToolCalls:
			kept = append(kept, db.Part{Type: db.Tool, Call: t.keepCall(*part.Call)})
		default:
			t.Tally.Parts[cmp.Or(part.Type, "unknown")]++
			if part.Type == db.File { // Name the attachment, since the text around it may refer to it.
				kept = append(kept, db.Part{Type: db.Text, Text: "[attachment not imported: " + t.cut(part.Text) + "]"})
			}
		}
	}
	return kept
}

func (t *Transcript) keepCall(call db.Call) *db.Call {
	call.Name = cmp.Or(call.Name, "unknown")
	call.Input = t.keepInput(call.Input)
	if call.Failure != nil {
		message := db.Part{Type: db.Text, Text: cmp.Or(call.Failure.Message, "The call failed.")}
		call.Output = append([]db.Part{message}, call.Output...)
	}
	call.Output = t.keepParts(call.Output, false)
	return &call
}

// keepInput returns a call's arguments as one JSON object. The cap applies to each string in it, so that it stays one.
func (t *Transcript) keepInput(input json.RawMessage) json.RawMessage {
	if len(input) == 0 || string(input) == "null" {
		return json.RawMessage("{}")
	}
	if input[0] != '{' { // A call that was cut off has the text that had arrived by then.
		input = fmt.Appendf(nil, `{"input":%s}`, input)
	}
	if t.options.MaxChars == 0 || len(input) <= t.options.MaxChars {
		return input
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // It has been parsed before.
	before := t.Tally.Truncated
	if value = t.cutStrings(value); t.Tally.Truncated > before {
		input, _ = json.Marshal(value)
	}
	return input
}

func (t *Transcript) cutStrings(value any) any {
	switch value := value.(type) {
	case string:
		return t.cut(value)
	case []any:
		for i, item := range value {
			value[i] = t.cutStrings(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = t.cutStrings(item)
		}
	}
	return value
}

// cut applies the cap, and marks and counts a cut.
func (t *Transcript) cut(text string) string {
	kept := head(text, t.options.MaxChars)
	if t.options.MaxChars == 0 || len(kept) == len(text) {
		return text
	}
	t.Tally.Truncated++
	return fmt.Sprintf("%s\n\n[truncated: %d of %d characters kept]",
		kept, t.options.MaxChars, utf8.RuneCountInString(text))
}

// head returns the first characters of text.
func head(text string, chars int) string {
	if len(text) > chars {
		for i := range text {
			if chars--; chars < 0 {
				return text[:i]
			}
		}
	}
	return text
}
