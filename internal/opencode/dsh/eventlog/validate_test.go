package eventlog

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// validLog returns a turn with one call, in format 4.
func validLog() (Header, []Event) {
	text := []Block{{Type: TextBlock, Text: "x"}}
	message := func(m Message) Data { return Data{Turn: 1, Step: 1, Message: &m} }
	events := []Event{
		{Type: TurnStart, Data: Data{Turn: 1}},
		{Type: StepStart, Data: Data{Turn: 1, Step: 1}},
		{
			Type: SystemMessage, SurfaceOp: Append,
			Data: message(Message{ID: "s", Role: "system", Source: Source{Kind: "system-prompt"}, Content: []Block{}}),
		},
		{
			Type: UserMessage, SurfaceOp: Append,
			Data: Data{ID: "u", Role: "user", Source: Source{Kind: "user"}, Content: text},
		},
		{Type: AssistantMessage, SurfaceOp: Append, Data: message(Message{
			ID: "a", Role: "assistant", Source: Source{Kind: "model", Provider: "p", Model: "m"},
			Content: []Block{{Type: CallBlock, ID: "c", Name: "ls", Arguments: "{}"}},
		})},
		{Type: ToolCall, Data: Data{Turn: 1, Step: 1, CallID: "c", Name: "ls", Arguments: "{}"}},
		{Type: ToolResult, SurfaceOp: Append, SourceEventSeqs: []int{5}, Data: message(Message{
			ID: "r", Role: "tool", Source: Source{Kind: "tool", CallID: "c"}, ToolCallID: "c", Content: text,
		})},
		{Type: StepEnd, Data: Data{Turn: 1, Step: 1}},
		{Type: TurnEnd, Data: Data{Turn: 1, Reason: &Reason{Kind: "completed"}}},
	}
	events[4].Data.Stream = []StreamItem{}
	return Header{Version: 4, ID: "id", IsSeeded: new(false)}, renumber(events)
}

func renumber(events []Event) []Event {
	for i := range events {
		events[i].Seq = i
	}
	return events
}

func TestValidateNamesEachFault(t *testing.T) {
	if err := (State{}).Validate(validLog()); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(h *Header, e []Event){
		"format is unknown":      func(h *Header, _ []Event) { h.Version = 5 },
		"not absolute":           func(h *Header, _ []Event) { h.Cwd = "code" },
		"isSeeded":               func(h *Header, _ []Event) { h.IsSeeded = nil },
		"one tool-result block":  func(h *Header, _ []Event) { h.Version = 3 },
		"its seq is 7":           func(_ *Header, e []Event) { e[1].Seq = 7 },
		"turn 2 cannot start":    func(_ *Header, e []Event) { e[0].Data.Turn = 2 },
		"not the next step":      func(_ *Header, e []Event) { e[1].Data.Step = 2 },
		"type is unknown":        func(_ *Header, e []Event) { e[1].Type = "step/begin" },
		"out of range":           func(_ *Header, e []Event) { e[3].Time = MaxInteger + 1 },
		"surfaceOp":              func(_ *Header, e []Event) { e[3].SurfaceOp = "" },
		"empty or repeated":      func(_ *Header, e []Event) { e[4].Data.Message.ID = "u" },
		"out of place":           func(_ *Header, e []Event) { e[3].Data.Content[0].Type = "image" },
		"names no model":         func(_ *Header, e []Event) { e[4].Data.Message.Source.Model = "" },
		"a stream":               func(_ *Header, e []Event) { e[4].Data.Stream = nil },
		"incomplete or repeated": func(_ *Header, e []Event) { e[4].Data.Message.Content[0].Arguments = "{" },
		"matches no call":        func(_ *Header, e []Event) { e[5].Data.Name = "rm" },
		"does not point at":      func(_ *Header, e []Event) { e[6].SourceEventSeqs = []int{1} },
		"no isError":             func(_ *Header, e []Event) { e[6].Data.Error = &Error{} },
	} {
		header, events := validLog()
		spoil(&header, events)
		if err := (State{}).Validate(header, events); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestValidateMissesNoEvent(t *testing.T) {
	for lost, want := range map[int]string{
		0: "not the next step", 1: "step is not open", 2: "system message", 7: "still open", 8: "ends inside a turn",
	} {
		header, events := validLog()
		events = renumber(slices.Delete(events, lost, lost+1))
		if err := (State{}).Validate(header, events); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("without event %d: got %v, want %q", lost, err, want)
		}
	}
	header, events := validLog()
	if err := (State{}).Validate(header, renumber(slices.Delete(events, 6, 7))); err == nil {
		t.Error("a call needs no result")
	}
}

func FuzzScan(f *testing.F) {
	_, events := validLog()
	seed, _ := json.Marshal(events)
	f.Add(seed)
	f.Add([]byte(`[{"type":"plugin/x","seq":0,"data":{"turn":"any ` +
		`shape"}},{"type":"assistant/message","seq":1,"data":null}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var events []Event
		if json.Unmarshal(data, &events) != nil {
			return
		}
		if state, err := Scan(events); err == nil && state.Events != len(events) {
			t.Errorf("it counts %d of %d events", state.Events, len(events))
		}
	})
}
