package convert

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/opencode/db"
	"github.com/lore/lore/internal/opencode/dsh/dshtest"
	"github.com/lore/lore/internal/opencode/dsh/eventlog"
)

func keepAll() Options { return Options{Reasoning: true, ToolCalls: true} }

func TestSessionIDIsTheOtherPlugins(t *testing.T) {
	if got := SessionID("ses_d51f5ab3cffeOELTYtoja8l5x9"); got != "session-ffb538ed-df27-4935-a4d3-feb15f96bb57" {
		t.Error(got)
	}
}

func TestTheCapCountsCharactersInEveryKindOfBlock(t *testing.T) {
	const long, cut = "端口是八千", `端口是\n\n[truncated: 3 of 5 characters kept]`
	call := &db.Call{
		Input:  json.RawMessage(`{"n":12345678901234567890,"lines":["` + long + `","ok"]}`),
		Output: []db.Part{{Type: db.Text, Text: long}},
	}
	options := keepAll()
	options.MaxChars = 3
	transcript := Prepare(db.Session{ID: "s"}, db.History{Turns: []db.Turn{{
		{ID: "u", Type: db.User, Parts: []db.Part{{Type: db.Text, Text: long}, {Type: db.Text, Text: "端口是"}}},
		{ID: "a", Type: db.Assistant, Parts: []db.Part{{Type: db.Reasoning, Text: long}, {Type: db.Tool, Call: call}}},
	}}}, options)
	events, err := transcript.Events(transcript.Header(0), eventlog.State{}, "")
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(events)
	if strings.Count(string(text), `"text":"`+cut+`"`) != 3 || transcript.Tally.Truncated != 4 {
		t.Errorf("%d cuts in %s", transcript.Tally.Truncated, text)
	}
	if got, want := events[4].Data.Arguments, `{"lines":["`+cut+`","ok"],"n":12345678901234567890}`; got != want {
		t.Errorf("the arguments are %s, want %s", got, want)
	}
}

func TestCallIDsAreUnique(t *testing.T) {
	w := writer{callIDs: map[string]int{}}
	var got []string
	for _, id := range []string{"a", "a-2", "a", "a", "a-3", "", ""} {
		got = append(got, w.newCallID(id))
	}
	if want := []string{"a", "a-2", "a-3", "a-4", "a-3-2", "oc-call", "oc-call-2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Syncing after every turn gives the log that one sync at the end gives, and every row is either in it or counted.
func TestSyncingTurnByTurnEqualsSyncingOnce(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		turns, format := randomTurns(random), eventlog.Formats()[seed%3]
		options := Options{Reasoning: seed%2 == 0, ToolCalls: seed%5 > 0, MaxChars: random.IntN(9)}
		var tally Tally
		sync := func(log []eventlog.Event, turns []db.Turn) []eventlog.Event {
			state, errScan := eventlog.Scan(log)
			state.Titles = []string{"t"} // Or else the title would follow the first turn.
			transcript := Prepare(db.Session{ID: "s", Title: "t"}, db.History{Turns: turns}, options)
			events, err := transcript.Events(transcript.Header(format), state, "")
			if errScan != nil || err != nil {
				t.Fatalf("seed %d: %v, %v", seed, errScan, err)
			}
			tally = transcript.Tally
			return append(log, events...)
		}
		var stepwise []eventlog.Event
		for i := range turns {
			stepwise = sync(stepwise, turns[:i+1])
		}
		once := sync(nil, turns)
		if !reflect.DeepEqual(stepwise, once) || len(sync(once, turns)) != len(once) {
			t.Fatalf("seed %d: the logs differ", seed)
		}

		state, _ := eventlog.Scan(once)
		accounted := len(state.Messages) + state.Turns // Each turn's end is an idle row.
		for _, n := range tally.Rows {
			accounted += n
		}
		if rows := len(slices.Concat(turns...)); accounted != rows {
			t.Fatalf("seed %d: %d of %d rows are accounted for", seed, accounted, rows)
		}
	}
}

func randomTurns(random *rand.Rand) (turns []db.Turn) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range random.IntN(6) {
		var turn db.Turn
		for range random.IntN(5) {
			row := db.Row{
				ID:   fmt.Sprint("msg_", random.Uint64()),
				Type: pick(db.User, db.Assistant, db.Assistant, "shell"), Time: random.Int64N(99),
			}
			for range random.IntN(4) {
				part := db.Part{
					Type: pick(db.Text, db.Reasoning, db.Tool, db.File, "patch"), Text: pick("", " ", "some text ✅"),
				}
				if part.Type == db.Tool {
					part.Call = &db.Call{
						ID:    pick("", "c", "c-2"),
						Input: json.RawMessage(pick("", "null", `"{\"cut off"`, `{"a":"long enough"}`)),
					}
					if random.IntN(3) == 0 {
						part.Call.Failure = &db.Failure{}
					}
				}
				row.Parts = append(row.Parts, part)
			}
			turn = append(turn, row)
		}
		turns = append(turns, append(turn, db.Row{ID: fmt.Sprint("msg_", random.Uint64()), Type: db.Idle}))
	}
	return turns
}

// Whatever a row holds, in either layout, its session either fails to be read or converts to a valid log.
func FuzzRows(f *testing.F) {
	f.Add(
		`{"content":[{"type":"tool","state":{"status":"streaming","input":"{\"a"}}],"tokens":{"input":-1,"output":1e99}}`,
	)
	f.Add(`{"type":"tool","state":{"status":"error","error":null,"time":{"start":1e30},"attachments":[{}]}}`)
	f.Add(`{"content":[{"type":"tool","time":{"created":1e17},"state":{"content":[{"type":"tool"},{"type":"file"}]}}]}`)
	f.Add(`{"text":"\ud800","content":[null],"error":"plain"}`)
	f.Add(`null`)
	path := dshtest.Database(f, "v1", "v2")
	f.Fuzz(func(t *testing.T, data string) {
		dshtest.Exec(t, path, "UPDATE session_message SET data = ? WHERE id IN ('msg_t1', 'msg_t2', 'msg_t4')", data)
		dshtest.Exec(t, path, "UPDATE part SET data = ? WHERE id IN ('prt_02', 'prt_04')", data)
		source, err := db.Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		defer source.Close()
		sessions, _ := source.Sessions(t.Context())
		for _, session := range sessions {
			history, err := source.History(t.Context(), session)
			if err != nil {
				continue
			}
			for _, format := range eventlog.Formats() {
				transcript := Prepare(session, history, keepAll())
				if _, err := transcript.Events(transcript.Header(format), eventlog.State{}, ""); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
