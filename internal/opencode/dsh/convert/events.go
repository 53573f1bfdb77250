package convert

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

// ErrInTurn says that there is something to append, but that the log ends inside a turn.
var ErrInTurn = errors.New("a turn is open in DSH; let it finish, or open the session there to close it")

// Events returns the validated events that bring a log up to date, which may be none. previousTitle is the session's
// [Title] at the last sync, or "" if that is not known. The error is a [*DivergedError] if the source was rewound.
func (t *Transcript) Events(
	header eventlog.Header, log eventlog.State, previousTitle string,
) ([]eventlog.Event, error) {
	turns, err := t.pending(log.Messages)
	if err != nil {
		return nil, err
	}
	w := writer{
		format: header.Version, session: t.session, seq: log.Events,
		turn: log.Turns, time: max(log.Time, header.CreatedAt),
		needsHead: header.Version >= 3 && len(log.Messages) == 0 && !log.SystemHead, callIDs: map[string]int{},
	}
	for _, id := range log.CallIDs {
		w.callIDs[id] = 1
	}
	for _, turn := range turns {
		w.writeTurn(turn)
	}
	if t.needsTitle(log, previousTitle) {
		w.add(eventlog.SessionTitle, 0, eventlog.Data{
			Title:       t.options.TitlePrefix + Title(t.session),
			MessageSeqs: []int{}, Source: eventlog.Source{Kind: "user"},
		})
	}
	switch {
	case len(w.events) == 0:
		return nil, nil
	case log.InTurn:
		return nil, ErrInTurn
	}
	if err := log.Validate(header, w.events); err != nil {
		return nil, fmt.Errorf("its log would not be valid in format %d: %w", header.Version, err)
	}
	return w.events, nil
}

// A writer numbers events, from where a log ends.
type writer struct {
	format    eventlog.Format
	session   db.Session
	events    []eventlog.Event
	seq       int
	turn      int
	step      int
	time      int64
	needsHead bool
	callIDs   map[string]int // How often each has been asked for.
}

// add appends an event. Time never runs backwards in a log, so 0 means "as before".
func (w *writer) add(kind string, time int64, data eventlog.Data) *eventlog.Event {
	if time <= eventlog.MaxInteger {
		w.time = max(w.time, time)
	}
	w.events = append(w.events, eventlog.Event{Type: kind, Seq: w.seq, Time: w.time, Data: data})
	w.seq++
	return &w.events[len(w.events)-1]
}

func (w *writer) addMessage(kind string, time int64, data eventlog.Data) *eventlog.Event {
	event := w.add(kind, time, data)
	event.SurfaceOp = eventlog.Append
	return event
}

// writeTurn gives each reply a step, which it shares with the prompts before it.
func (w *writer) writeTurn(t turn) {
	w.turn, w.step = w.turn+1, 0
	w.add(eventlog.TurnStart, t.messages[0].Time, eventlog.Data{Turn: w.turn})
	for i, row := range t.messages {
		if i == 0 || t.messages[i-1].Type == db.Assistant {
			w.startStep(row.Time)
		}
		if row.Type == db.User {
			w.addMessage(eventlog.UserMessage, row.Time, eventlog.Data{
				ID: row.ID, Role: "user", Source: eventlog.Source{Kind: "user"}, Content: textBlocks(row.Parts),
			})
		} else {
			w.writeReply(row)
		}
		if row.Type == db.Assistant || i == len(t.messages)-1 {
			w.add(eventlog.StepEnd, 0, eventlog.Data{Turn: w.turn, Step: w.step})
		}
	}
	w.add(eventlog.TurnEnd, t.end, eventlog.Data{Turn: w.turn, Reason: endReason(t.failure)})
}

func (w *writer) startStep(time int64) {
	w.step++
	w.add(eventlog.StepStart, time, eventlog.Data{Turn: w.turn, Step: w.step})
	if w.needsHead {
		w.needsHead = false
		w.addMessage(eventlog.SystemMessage, 0, eventlog.Data{
			Turn: w.turn, Step: w.step, Message: systemHead(w.format, w.session.ID+":system"),
		})
	}
}

func (w *writer) writeReply(row db.Row) {
	var content, callBlocks []eventlog.Block
	var calls []*db.Call
	for _, part := range row.Parts {
		if call := part.Call; call != nil {
			calls = append(calls, call)
			callBlocks = append(callBlocks, eventlog.Block{
				Type: eventlog.CallBlock, ID: w.newCallID(call.ID), Name: call.Name, Arguments: string(call.Input),
			})
		} else {
			content = append(content, eventlog.Block{Type: part.Type, Text: part.Text})
		}
	}
	content = append(content, callBlocks...)
	source := eventlog.Source{
		Kind:     "model",
		Provider: cmp.Or(row.Model.Provider, w.session.Model.Provider, "opencode"),
		Model:    cmp.Or(row.Model.ID, w.session.Model.ID, "unknown"),
	}
	w.addMessage(eventlog.AssistantMessage, row.Time, eventlog.Data{
		Turn: w.turn, Step: w.step, Usage: usage(row.Tokens), Stream: stream(w.format, max(w.time, row.Time), content),
		Message: &eventlog.Message{ID: row.ID, Role: "assistant", Source: source, Content: content},
	})
	for i, call := range calls {
		w.writeCall(fmt.Sprintf("%s:tool:%d", row.ID, i), callBlocks[i], call)
	}
}

func (w *writer) writeCall(resultID string, block eventlog.Block, call *db.Call) {
	seq := w.add(eventlog.ToolCall, call.Start, eventlog.Data{
		Turn: w.turn, Step: w.step, CallID: block.ID, Name: block.Name, Arguments: block.Arguments,
	}).Seq
	data := eventlog.Data{
		Turn: w.turn, Step: w.step,
		Message: toolResult(w.format, resultID, block.ID, textBlocks(call.Output), call.Failure != nil),
	}
	if call.Failure != nil {
		data.Error = &eventlog.Error{Name: "OpenCodeToolError", Code: cmp.Or(call.Failure.Type, "unknown")}
	}
	w.addMessage(eventlog.ToolResult, call.End, data).SourceEventSeqs = []int{seq}
}

// newCallID makes an id unique in the log. Some providers number the calls of each reply from zero.
func (w *writer) newCallID(wanted string) string {
	wanted = cmp.Or(wanted, "oc-call")
	id := wanted
	for w.callIDs[id] > 0 {
		w.callIDs[wanted]++
		id = fmt.Sprintf("%s-%d", wanted, w.callIDs[wanted])
	}
	w.callIDs[id] = 1
	return id
}

func textBlocks(parts []db.Part) []eventlog.Block {
	blocks := make([]eventlog.Block, len(parts))
	for i, part := range parts {
		blocks[i] = eventlog.Block{Type: eventlog.TextBlock, Text: part.Text}
	}
	return blocks
}

func usage(t *db.Tokens) *eventlog.Usage {
	if t == nil {
		return nil
	}
	// OpenCode computes some counts by subtraction, so they can be negative.
	count := func(n float64) int64 { return int64(min(max(n, 0), eventlog.MaxInteger)) }
	return &eventlog.Usage{
		Input: count(t.Input), Output: count(t.Output + t.Reasoning), Reasoning: count(t.Reasoning),
		CacheRead: count(t.Cache.Read), CacheWrite: count(t.Cache.Write),
	}
}

func endReason(failure *db.Failure) *eventlog.Reason {
	switch {
	case failure == nil:
		return &eventlog.Reason{Kind: "completed"}
	case failure.Type == db.Aborted:
		return &eventlog.Reason{Kind: "aborted", Reason: &eventlog.Reason{Kind: "user"}}
	}
	return &eventlog.Reason{Kind: "error", Error: &eventlog.Error{
		Message: cmp.Or(failure.Message, "The turn failed in OpenCode."), Code: cmp.Or(failure.Type, "unknown"),
	}}
}
