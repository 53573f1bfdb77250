package transcript

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Info is what OpenCode says of a session, in its list and at the head of a transcript.
type Info struct {
	ID        string
	ParentID  string
	ProjectID string
	Title     string
	Time      Times
	Location  struct{ Directory string }
}

// Times are in milliseconds since 1970.
type Times struct {
	Created float64 `json:"created"`
	Updated float64 `json:"updated"`
}

// ValidID reports whether an ID is safe as a file name and as an argument.
func ValidID(id string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return id != "" && id[0] != '-' && strings.Trim(id, allowed) == ""
}

// ReadInfo returns the head of a transcript, and reads no further.
func ReadInfo(transcript io.Reader) (info Info, err error) {
	decoder := json.NewDecoder(transcript)
	if err = seek(decoder, "info"); err == nil {
		err = decoder.Decode(&info)
	}
	if err == nil && !ValidID(info.ID) {
		err = errors.New("it has no valid ID")
	}
	return info, explain(err)
}

// MessageIDs returns the IDs of a transcript's messages. It holds one message at a time.
func MessageIDs(transcript io.Reader) (ids []string, err error) {
	decoder := json.NewDecoder(transcript)
	if err = seek(decoder, "messages"); err == nil {
		err = expect(decoder, '[')
	}
	for err == nil && decoder.More() {
		var message struct{ ID string }
		if err = decoder.Decode(&message); err == nil && message.ID == "" {
			err = errors.New("a message has no ID, as in an export of OpenCode 1")
		}
		ids = append(ids, message.ID)
	}
	if err == nil {
		err = expect(decoder, ']')
	}
	return ids, explain(err)
}

// seek moves to the value of a key of the outermost object.
func seek(decoder *json.Decoder, key string) error {
	err := expect(decoder, '{')
	for err == nil && decoder.More() {
		var token json.Token
		if token, err = decoder.Token(); err != nil || token == key {
			return err
		}
		err = decoder.Decode(new(json.RawMessage))
	}
	if err == nil {
		err = fmt.Errorf("it has no %q", key)
	}
	return err
}

func expect(decoder *json.Decoder, want json.Delim) error {
	token, err := decoder.Token()
	if err == nil && token != want {
		err = fmt.Errorf("expected %q", want)
	}
	return err
}

func explain(err error) error {
	if err != nil {
		return fmt.Errorf("the transcript cannot be read: %w", err)
	}
	return nil
}
