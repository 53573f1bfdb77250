package db

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
)

type v2Message struct {
	Text    string
	Files   []struct{ Name, Mime string }
	Content []v2Part
	Model   Model
	Tokens  *Tokens
	Finish  string
	Outcome string
	Error   *Failure
	Time    struct{ Completed *float64 }
}

type v2Part struct {
	Type, Text, ID, Name, Mime string

	Time  struct{ Created, Completed float64 }
	State struct {
		Status  string
		Input   json.RawMessage
		Content []v2Part
		Error   *Failure
	}
}

func (d *DB) readV2(ctx context.Context, session string) (rows []Row, err error) {
	if !d.has("session_message.id") {
		return nil, nil
	}
	parts, err := d.readV2Parts(ctx, session)
	if err != nil {
		return nil, err
	}
	// Ids are out of order after a queued prompt or a fork.
	query := fmt.Sprintf("SELECT id, type, %s, data FROM session_message WHERE session_id = ? ORDER BY %s, "+
		"time_created, id",
		d.number("session_message", "time_created"), d.number("session_message", "seq"))
	var row Row
	var data []byte
	err = d.each(ctx, query, []any{session}, []any{&row.ID, &row.Type, &row.Time, &data}, func() error {
		decoded, err := decodeV2(row, data, parts[row.ID])
		rows = append(rows, decoded)
		return err
	})
	return rows, err
}

// readV2Parts returns the content that OpenCode stored apart from its message, by message.
func (d *DB) readV2Parts(ctx context.Context, session string) (map[string][]v2Part, error) {
	parts := map[string][]v2Part{}
	if !d.has("session_part.ordinal") {
		return parts, nil
	}
	var message, kind string
	var data []byte
	return parts, d.each(ctx,
		"SELECT message_id, type, data FROM session_part WHERE session_id = ? ORDER BY message_id, ordinal",
		[]any{session}, []any{&message, &kind, &data}, func() error {
			part := v2Part{Type: kind}
			err := decode(message, data, &part)
			parts[message] = append(parts[message], part)
			return err
		})
}

func decodeV2(row Row, data []byte, content []v2Part) (Row, error) {
	if !row.isMessage() && row.Type != Idle {
		return row, nil
	}
	var stored v2Message
	if err := decode(row.ID, data, &stored); err != nil {
		return row, err
	}
	row.Failure = stored.Error
	switch row.Type {
	case User:
		row.Parts = []Part{{Type: Text, Text: stored.Text}}
		for _, file := range stored.Files {
			row.Parts = append(row.Parts, Part{Type: File, Text: cmp.Or(file.Name, file.Mime)})
		}
	case Assistant:
		row.Model, row.Tokens = stored.Model, stored.Tokens
		row.finish, row.completed = stored.Finish, stored.Time.Completed != nil
		if content == nil {
			content = stored.Content
		}
		row.Parts = v2Parts(content)
	case Idle:
		switch stored.Outcome {
		case "interrupted":
			row.Failure = &Failure{Type: Aborted}
		case "failed":
			row.Failure = cmp.Or(stored.Error, &Failure{})
		}
	}
	return row, nil
}

func v2Parts(stored []v2Part) []Part {
	parts := make([]Part, len(stored))
	for i, p := range stored {
		parts[i] = Part{Type: p.Type, Text: p.Text}
		switch p.Type {
		case File:
			parts[i].Text = cmp.Or(p.Name, p.Mime)
		case Tool:
			parts[i].Call = &Call{
				ID: p.ID, Name: p.Name, Input: p.State.Input, Output: v2Parts(p.State.Content),
				Failure: callFailure(p.State.Status, p.State.Error),
				Start:   int64(p.Time.Created), End: int64(p.Time.Completed),
			}
		}
	}
	return parts
}
