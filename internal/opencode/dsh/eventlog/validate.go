package eventlog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

// MaxInteger is the largest whole number that JavaScript holds exactly.
const MaxInteger = 1<<53 - 1

// Validate checks that DSH will load the log once the events are appended to it, and returns the first fault. It
// applies the rules of the strictest format to all, so that the log also survives DSH's upgrades.
func (s State) Validate(header Header, events []Event) error {
	if err := header.validate(); err != nil {
		return fmt.Errorf("the header: %w", err)
	}
	s.Messages, s.CallIDs, s.Titles = slices.Clip(s.Messages), slices.Clip(s.CallIDs), slices.Clip(s.Titles)
	v := validator{State: s, format: header.Version, ids: map[string]bool{}, calls: map[string]*openCall{}}
	for _, id := range s.Messages {
		v.ids[id] = true
	}
	for _, event := range events {
		if err := v.check(event); err != nil {
			return fmt.Errorf("event %d (%s): %w", event.Seq, event.Type, err)
		}
	}
	return need(!v.InTurn, "the log ends inside a turn")
}

func (h Header) validate() error {
	return cmp.Or(
		need(slices.Contains(Formats(), h.Version), "its format is unknown"),
		need(h.ID != "", "it has no id"),
		need(0 <= h.CreatedAt && h.CreatedAt <= MaxInteger, "its time is out of range"),
		need(h.Cwd == "" || filepath.IsAbs(h.Cwd), "its directory is not absolute"),
		need((h.IsSeeded != nil) == (h.Version >= 3), "isSeeded belongs to formats 3 and 4"),
	)
}

type validator struct {
	State
	format Format
	step   int // The turn's latest step.
	inStep bool
	ids    map[string]bool
	calls  map[string]*openCall // Those of this step that have no result yet.
}

type openCall struct {
	Block
	seq int // Of its tool/call event, once there is one.
}

func (v *validator) check(e Event) error {
	isMessage := slices.Contains([]string{SystemMessage, UserMessage, AssistantMessage, ToolResult}, e.Type)
	err := cmp.Or(
		need(0 <= e.Time && e.Time <= MaxInteger, "its time is out of range"),
		need(isMessage == (e.SurfaceOp == Append), "messages, and only they, have a surfaceOp"),
		v.checkPlace(e),
	)
	switch {
	case err != nil:
		return err
	case isMessage:
		err = v.checkMessage(e)
	case e.Type == ToolCall:
		err = v.checkCall(e)
	}
	return cmp.Or(err, v.advance(e))
}

// checkPlace checks that the event may stand where it does, among the turns and steps.
func (v *validator) checkPlace(e Event) error {
	here := v.InTurn && v.inStep && e.Data.Turn == v.Turns && e.Data.Step == v.step
	switch e.Type {
	case TurnStart:
		v.step = 0
		return nil
	case TurnEnd:
		return cmp.Or(need(!v.inStep, "a step is still open"), need(e.Data.Reason != nil, "it has no reason"))
	case StepStart:
		next := v.InTurn && !v.inStep && e.Data.Turn == v.Turns && e.Data.Step == v.step+1
		v.step, v.inStep = e.Data.Step, true
		return need(next, "it is not the next step")
	case StepEnd:
		v.inStep = false
		return cmp.Or(need(here, "its step is not open"), need(len(v.calls) == 0, "a call has no result"))
	case UserMessage:
		return need(v.inStep, "it is outside a step")
	case SystemMessage, AssistantMessage, ToolCall, ToolResult:
		return need(here, "its step is not open")
	case SessionTitle:
		return need(e.Data.Title != "" && e.Data.MessageSeqs != nil && e.Data.Source.Kind != "", "it is incomplete")
	}
	return errors.New("its type is unknown")
}

func (v *validator) checkMessage(e Event) error {
	m := e.message()
	first := len(v.Messages) == 0 && !v.SystemHead
	err := cmp.Or(
		need(m.ID != "" && !v.ids[m.ID], "its id is empty or repeated"),
		need(m.Source.Kind != "" && m.Content != nil, "it has no source or no content"),
		need((e.Type == SystemMessage) == (first && v.format >= 3),
			"formats 3 and 4, and only they, start with one system message"),
	)
	v.ids[m.ID] = true
	switch e.Type {
	case UserMessage:
		return cmp.Or(err, need(m.Role == "user", "its role is wrong"), checkBlocks(m.Content, TextBlock))
	case AssistantMessage:
		return cmp.Or(err, v.checkReply(m, e.Data.Stream))
	case ToolResult:
		return cmp.Or(err, v.checkResult(m, e))
	}
	return cmp.Or(err, need(m.Role == "system", "its role is wrong"))
}

func (v *validator) checkReply(m Message, stream []StreamItem) error {
	for _, block := range m.Content {
		if block.Type != CallBlock {
			continue
		}
		if block.ID == "" || v.calls[block.ID] != nil || block.Name == "" || !json.Valid([]byte(block.Arguments)) {
			return fmt.Errorf("the call %q is incomplete or repeated", block.ID)
		}
		v.calls[block.ID] = &openCall{Block: block}
	}
	return cmp.Or(
		need(m.Role == "assistant", "its role is wrong"),
		need(m.Source.Kind == "model" && m.Source.Provider != "" && m.Source.Model != "", "it names no model"),
		need((stream != nil) == (v.format >= 3), "a stream belongs to formats 3 and 4"),
		checkBlocks(m.Content, TextBlock, ReasoningBlock, CallBlock),
	)
}

func (v *validator) checkCall(e Event) error {
	call := v.calls[e.Data.CallID]
	if call == nil || call.seq != 0 || call.Name != e.Data.Name || call.Arguments != e.Data.Arguments {
		return errors.New("it matches no call of the reply")
	}
	call.seq = e.Seq
	return nil
}

func (v *validator) checkResult(m Message, e Event) error {
	id := m.Source.CallID
	call := v.calls[id]
	if call == nil || call.seq == 0 || !slices.Equal(e.SourceEventSeqs, []int{call.seq}) {
		return errors.New("it does not point at its call")
	}
	delete(v.calls, id)
	role := "tool"
	if v.format < 4 { // The result is wrapped in one block of a user's message.
		if len(m.Content) != 1 || m.Content[0].Type != ResultBlock ||
			m.Content[0].Content == nil || m.ToolCallID != "" {
			return errors.New("it is not one tool-result block")
		}
		block := m.Content[0]
		role = "user"
		m.ToolCallID = block.ToolCallID
		m.Content = block.Content
		m.IsError = block.IsError != nil && *block.IsError
	}
	return cmp.Or(
		need(m.Role == role, "its role is wrong"),
		need(m.Source.Kind == "tool" && m.ToolCallID == id, "it names two calls"),
		need(e.Data.Error == nil || m.IsError, "it has an error, but no isError"),
		checkBlocks(m.Content, TextBlock),
	)
}

func checkBlocks(blocks []Block, types ...string) error {
	for _, block := range blocks {
		if !slices.Contains(types, block.Type) || block.Type != CallBlock && block.Text == "" {
			return fmt.Errorf("a block of type %q is empty or out of place", block.Type)
		}
	}
	return nil
}

func need(condition bool, fault string) error {
	if condition {
		return nil
	}
	return errors.New(fault)
}
