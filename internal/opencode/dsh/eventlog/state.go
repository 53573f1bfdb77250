package eventlog

import "fmt"

// State is where a log stands. The zero value is that of an empty one.
type State struct {
	Events int
	Turns  int
	Time   int64 // Of the latest event.
	InTurn bool  // The last turn has not ended.

	Messages []string // The ids of the prompts and replies, in order.
	CallIDs  []string
	Titles   []string // The last one counts.

	// SystemHead is whether a system message precedes all others. From format 3, DSH refuses a log without one as soon
	// as it has added its own.
	SystemHead bool
}

// Scan returns the state after a stored log's events. It fails on one that must not be appended to.
func Scan(events []Event) (s State, err error) {
	for _, event := range events {
		if err := s.advance(event); err != nil {
			return s, fmt.Errorf("event %d (%s): %w", s.Events, event.Type, err)
		}
	}
	return s, nil
}

func (s *State) advance(e Event) error {
	if e.Seq != s.Events {
		return fmt.Errorf("its seq is %d", e.Seq)
	}
	switch e.Type {
	case TurnStart:
		if s.InTurn || e.Data.Turn != s.Turns+1 {
			return fmt.Errorf("turn %d cannot start here", e.Data.Turn)
		}
		s.Turns, s.InTurn = e.Data.Turn, true
	case TurnEnd:
		if !s.InTurn || e.Data.Turn != s.Turns {
			return fmt.Errorf("turn %d is not open", e.Data.Turn)
		}
		s.InTurn = false
	case SystemMessage:
		s.SystemHead = s.SystemHead || len(s.Messages) == 0
	case UserMessage, AssistantMessage:
		s.Messages = append(s.Messages, e.message().ID)
	case ToolCall:
		s.CallIDs = append(s.CallIDs, e.Data.CallID)
	case SessionTitle:
		s.Titles = append(s.Titles, e.Data.Title)
	}
	s.Events, s.Time = s.Events+1, max(s.Time, e.Time)
	return nil
}

func (e Event) message() Message {
	switch d := e.Data; {
	case e.Type == UserMessage:
		return Message{ID: d.ID, Role: d.Role, Source: d.Source, Content: d.Content}
	case d.Message != nil:
		return *d.Message
	}
	return Message{}
}
