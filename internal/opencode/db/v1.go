package db

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
)

// What v2 calls the two kinds of v1 message that are not conversation.
const (
	compaction = "compaction"
	synthetic  = "synthetic"
)

type v1Message struct {
	Role, ProviderID, ModelID, Finish string

	Summary any // True on a compaction's answer, but an object on a user's message.
	Tokens  *Tokens
	Error   *Failure
	Time    struct{ Completed *float64 }
}

type v1Part struct {
	Type, Text, Tool, CallID string
	Synthetic, Ignored       bool
	v1File

	State struct {
		Status      string
		Input       json.RawMessage
		Output      string
		Attachments []v1File
		Error       *Failure
		Time        struct{ Start, End float64 }
	}
}

type v1File struct{ Filename, Mime string }

func (d *DB) readV1(ctx context.Context, session string) (rows []Row, err error) {
	if !d.has("message.id") || !d.has("part.id") {
		return nil, nil
	}
	var id string
	var data []byte
	parts := map[string][]Part{}
	err = d.each(ctx, "SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id",
		[]any{session}, []any{&id, &data}, func() error {
			var stored v1Part
			err := decode(id, data, &stored)
			parts[id] = append(parts[id], stored.part())
			return err
		})
	if err != nil {
		return nil, err
	}
	var created int64
	err = d.each(ctx,
		"SELECT id, CAST(time_created AS INTEGER), data FROM message WHERE session_id = ? ORDER BY time_created, id",
		[]any{session}, []any{&id, &created, &data}, func() error {
			var stored v1Message
			err := decode(id, data, &stored)
			rows = append(rows, Row{
				ID: id, Type: stored.kind(parts[id]), Time: created, Parts: parts[id],
				Model: Model{stored.ProviderID, stored.ModelID}, Tokens: stored.Tokens, Failure: stored.Error,
				finish: stored.Finish, completed: stored.Time.Completed != nil, fromV1: true,
			})
			return err
		})
	return rows, err
}

// kind returns the type of row that v2's upgrade makes of the message.
func (m v1Message) kind(parts []Part) string {
	has := func(kind string) bool { return slices.ContainsFunc(parts, func(p Part) bool { return p.Type == kind }) }
	switch {
	case m.Summary == true || has(compaction):
		return compaction
	case m.Role == User && has(synthetic) && !has(Text) && !has(File):
		return synthetic
	}
	return m.Role
}

func (p v1Part) part() Part {
	switch {
	case p.Type == Text && (p.Synthetic || p.Ignored):
		return Part{Type: synthetic}
	case p.Type == File:
		return p.v1File.part()
	case p.Type == Tool:
		call := &Call{
			ID: p.CallID, Name: p.Tool, Input: p.State.Input, Output: []Part{{Type: Text, Text: p.State.Output}},
			Failure: callFailure(p.State.Status, p.State.Error),
			Start:   int64(p.State.Time.Start), End: int64(p.State.Time.End),
		}
		for _, file := range p.State.Attachments {
			call.Output = append(call.Output, file.part())
		}
		return Part{Type: Tool, Call: call}
	}
	return Part{Type: p.Type, Text: p.Text}
}

func (f v1File) part() Part { return Part{Type: File, Text: cmp.Or(f.Filename, f.Mime)} }
