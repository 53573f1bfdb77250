package dsh_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lore/lore/internal/opencode/dsh"
	"github.com/lore/lore/internal/opencode/dsh/bridge"
	"github.com/lore/lore/internal/opencode/dsh/convert"
	"github.com/lore/lore/internal/opencode/dsh/dshtest"
)

// A bench is a database and a stand-in for a running DSH.
type bench struct {
	t   *testing.T
	job dsh.Job
	dsh *dshtest.DSH
}

// The session that most tests follow, and its id in DSH.
const (
	tests    = "ses_tests"
	testsLog = "session-01b2055a-4990-461b-a98d-d125b8e82d6a"
)

func newBench(t *testing.T, format int, fixtures ...string) *bench {
	t.Parallel()
	b := &bench{
		t: t, job: dsh.Job{
			Target: bridge.Target{Home: t.TempDir()}, Settings: dsh.Defaults(), Apply: true, Now: time.Now,
		},
	}
	b.job.Settings.Database = dshtest.Database(t, fixtures...)
	var err error
	b.dsh, err = dshtest.Start(b.job.Target.Home, format)
	must(t, err)
	t.Cleanup(b.dsh.Stop)
	return b
}

func (b *bench) sql(statements string, args ...any) {
	b.t.Helper()
	dshtest.Exec(b.t, b.job.Settings.Database, statements, args...)
}

// expect syncs everything, and checks what is done with one session.
func (b *bench) expect(id string, action dsh.Action, turns int) dsh.Result {
	b.t.Helper()
	report, err := dsh.Sync(b.t.Context(), b.job)
	must(b.t, err)
	result := report.Sessions[slices.IndexFunc(report.Sessions, func(r dsh.Result) bool { return r.ID == id })]
	if result.Action != action || result.Turns != turns {
		b.t.Fatalf("got %+v, want %s with %d turns", result, action, turns)
	}
	return result
}

// addEvents appends to a log as DSH would. Each event is a type and its data.
func (b *bench) addEvents(id string, events ...any) {
	log := b.dsh.Log(id)
	for event := range slices.Chunk(events, 2) {
		log.Events = append(log.Events, data{"type": event[0], "seq": len(log.Events), "time": 99999, "data": event[1]})
	}
	must(b.t, b.dsh.Save(log))
}

// field returns one field of each event of a type, joined by commas.
func (b *bench) field(id, kind, key string) string {
	var values []string
	for _, event := range b.dsh.Log(id).Events {
		if event["type"] == kind {
			values = append(values, fmt.Sprint(event["data"].(data)[key]))
		}
	}
	return strings.Join(values, ",")
}

func (b *bench) dropLedger() { must(b.t, os.Remove(dsh.LedgerPath(b.job.Target.Home))) }

type data = map[string]any

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAppendContinuesAfterTurnsMadeInDSH(t *testing.T) {
	for _, format := range []int{0, 3, 4} {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			b := newBench(t, format, "v2")
			b.expect(tests, dsh.Import, 2)
			b.addEvents(testsLog, "turn/start", data{"turn": 3},
				"user/message", data{"id": "0b0e0c1e-8f5a-4c57-9d53-6f2f6d1f0a11"}, "a-plugin/event", []int{1})
			b.expect(tests, dsh.Unchanged, 0)

			b.sql(dshtest.Turn(tests, 1, "ok"))
			b.expect(tests, dsh.Busy, 0)
			b.addEvents(testsLog, "turn/end", data{"turn": 3})
			b.expect(tests, dsh.Append, 1)
			equal(t, b.field(testsLog, "turn/start", "turn"), "1,2,3,4")
			equal(t, b.field(testsLog, "tool/call", "callId"), "call_0,call_1,call_0-2,call_0-3")
			equal(t, b.dsh.Log(testsLog).Header["version"], any(float64(format)))
		})
	}
}

func TestNothingNewAsksDSHNothing(t *testing.T) {
	b := newBench(t, 0, "v2")
	first := b.expect(tests, dsh.Import, 2)
	b.dsh.Requests()
	again := b.expect(tests, dsh.Unchanged, 0)
	equal(t, len(b.dsh.Requests()), 0)
	if !maps.Equal(again.Rows, first.Rows) || len(again.Rows) == 0 {
		t.Errorf("the skipped rows are %v, and were %v", again.Rows, first.Rows)
	}
}

func TestTheLogOutranksTheLedger(t *testing.T) {
	b := newBench(t, 0, "v2")
	b.expect(tests, dsh.Import, 2)
	backup := b.dsh.Log(testsLog)
	b.dropLedger()
	b.expect(tests, dsh.Unchanged, 0)

	b.sql(dshtest.Turn(tests, 1, "ok"))
	b.expect(tests, dsh.Append, 1)
	must(t, b.dsh.Save(backup))
	b.expect(tests, dsh.Append, 1)

	must(t, os.Remove(b.dsh.Path(testsLog)))
	b.expect(tests, dsh.Import, 3)
}

func TestARunThatBreaksOffNeverDuplicates(t *testing.T) {
	b := newBench(t, 0, "v2")
	b.dsh.Fail("write", testsLog, dshtest.Crash)
	if _, err := dsh.Sync(t.Context(), b.job); err == nil {
		t.Fatal("the run did not notice")
	}
	ledger, err := dsh.LoadLedger(b.job.Target.Home)
	must(t, err)
	equal(t, strings.Contains(ledger.LastRun.Error, "connection to DSH broke"), true)

	b.expect(tests, dsh.Unchanged, 0)
	equal(t, slices.Contains(b.dsh.Requests(), "title "+testsLog), true)
}

func TestAnInterruptedRunKeepsWhatItDid(t *testing.T) {
	b := newBench(t, 0, "v2")
	ctx, cancel := context.WithCancel(t.Context())
	job := b.job
	job.Progress = func(int, int) { cancel() }
	report, err := dsh.Sync(ctx, job)
	if !errors.Is(err, context.Canceled) || len(report.Sessions) != 1 {
		t.Fatalf("got %+v and %v", report, err)
	}
	b.expect("ses_logo", dsh.Import, 1)
	equal(t, b.field(testsLog, "turn/start", "turn"), "1,2")
}

func TestConcurrentSyncsImportOnce(t *testing.T) {
	b := newBench(t, 0, "v2")
	var group sync.WaitGroup
	imports := make([]int, 4)
	for i := range imports {
		group.Go(func() {
			if report, err := dsh.Sync(t.Context(), b.job); err != nil || report.Actions[dsh.Failed] > 0 {
				t.Errorf("got %+v and %v", report, err)
			} else {
				imports[i] = report.Actions[dsh.Import]
			}
		})
	}
	group.Wait()
	equal(t, fmt.Sprint(slices.Sorted(slices.Values(imports))), "[0 0 0 2]")
}

func TestOneBadSessionDoesNotStopTheOthers(t *testing.T) {
	for name, c := range map[string]struct {
		spoil  func(*bench)
		action dsh.Action
	}{
		"damaged row": {
			func(b *bench) { b.sql("UPDATE session_message SET data = '{' WHERE id = 'msg_t3'") }, dsh.Failed,
		},
		"invalid events": {
			func(b *bench) { b.sql("UPDATE session_v2 SET time_created = -1 WHERE id = ?", tests) }, dsh.Failed,
		},
		"unreadable log": {func(b *bench) { b.dsh.Fail("read", testsLog, "corrupt") }, dsh.Failed},
		"refused write":  {func(b *bench) { b.dsh.Fail("write", testsLog, "disk full") }, dsh.Failed},
		"open in DSH":    {func(b *bench) { b.dsh.Fail("write", testsLog, dshtest.Busy) }, dsh.Busy},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, 0, "v2")
			c.spoil(b)
			equal(t, b.expect(tests, c.action, 0).Reason != "", true)
			equal(t, b.dsh.Log(testsLog) == nil, true)
			equal(t, b.dsh.Log(convert.SessionID("ses_logo")) != nil, true)
		})
	}
}

func TestARewoundSessionIsLeftAlone(t *testing.T) {
	for reason, rewind := range map[string]string{
		"staged": `UPDATE session_v2 SET revert = '{"messageID":"msg_t6"}'`,
		"gone":   "DELETE FROM session_message WHERE seq >= 20;" + dshtest.Turn(tests, 1, "ok"),
		"moved":  "UPDATE session_message SET seq = 99 WHERE id = 'msg_t1'",
		"msg_t1": "DELETE FROM session_message",
	} {
		t.Run(reason, func(t *testing.T) {
			b := newBench(t, 0, "v2")
			events := b.expect(tests, dsh.Import, 2).Events
			b.sql(rewind)
			for _, before := range []func(){func() {}, func() {}, b.dropLedger} {
				before()
				equal(t, strings.Contains(b.expect(tests, dsh.Diverged, 0).Reason, reason), true)
			}
			equal(t, len(b.dsh.Log(testsLog).Events), events)
		})
	}
}

func TestAnUndoneRewindSyncsAgain(t *testing.T) {
	b := newBench(t, 0, "v2")
	b.expect(tests, dsh.Import, 2)
	b.sql(`UPDATE session_v2 SET revert = '{"messageID":"msg_t6"}'`)
	b.expect(tests, dsh.Diverged, 0)
	b.sql("UPDATE session_v2 SET revert = NULL;" + dshtest.Turn(tests, 1, "ok"))
	b.expect(tests, dsh.Append, 1)
}

func TestATurnWaitsUntilItHasFinished(t *testing.T) {
	b := newBench(t, 0, "v2")
	b.sql("UPDATE session_v2 SET time_busy = 9000;" + dshtest.Turn(tests, 1, "ok") +
		"UPDATE session_message SET session_id = 'later' WHERE id = 'msg_ses_tests_1_4'")
	equal(t, b.expect(tests, dsh.Import, 2).Rows["unfinished"], 3)
	b.sql("UPDATE session_v2 SET time_idle = 9500; "+
		"UPDATE session_message SET session_id = ? WHERE session_id = 'later'", tests)
	b.expect(tests, dsh.Append, 1)
}

func TestAnImportFromV1ContinuesAfterTheUpgrade(t *testing.T) {
	b := newBench(t, 0, "v1")
	b.expect("ses_old", dsh.Import, 2)
	b.job.Settings.Database = dshtest.Database(t, "v1", "v2", "upgrade")
	b.expect("ses_old", dsh.Unchanged, 0)

	// As it drops a subtask.
	b.sql("DELETE FROM session_message WHERE id = 'msg_o2';" + dshtest.Turn("ses_old", 1, "ok"))
	b.expect("ses_old", dsh.Append, 1)
	b.sql("DELETE FROM session_message WHERE session_id = 'ses_old' AND seq >= 5") // A rewind leaves v1's copy too.
	b.expect("ses_old", dsh.Diverged, 0)
}

func TestASessionDeletedAfterTheUpgradeStaysDeleted(t *testing.T) {
	b := newBench(t, 0, "v1", "v2", "upgrade")
	b.sql(`INSERT INTO session VALUES ('ses_tests', NULL, '/code/shop', 'Also upgraded', NULL, 1000, 1000);
		DELETE FROM session_v2 WHERE id = 'ses_old'; DELETE FROM session_message WHERE session_id = 'ses_old'`)
	b.expect("ses_old", dsh.Skipped, 0)
	b.job.Filter.IDs = []string{"ses_old"}
	b.expect("ses_old", dsh.Import, 2)

	b.job.Filter.IDs = nil
	b.sql("UPDATE session SET time_created = 2000 WHERE id = 'ses_old'") // As if v1 had made it after the upgrade.
	b.expect("ses_old", dsh.Unchanged, 0)
}

// dsh-opencode-session-sync imports running turns, skips empty replies, and writes no system message.
func TestAnImportOfTheOtherPluginContinues(t *testing.T) {
	b := newBench(t, 4, "v2")
	id := convert.SessionID("ses_logo")
	b.sql(dshtest.Turn("ses_logo", 1, "ok"))
	must(t, b.dsh.Save(&dshtest.Log{Header: data{"version": 4, "id": id, "cwd": "/code/site", "isSeeded": false}}))
	b.addEvents(id,
		"turn/start", data{"turn": 1}, "user/message", data{"id": "msg_l1"}, "turn/end", data{"turn": 1},
		"turn/start", data{"turn": 2}, "user/message", data{"id": "msg_ses_logo_1_1"}, "turn/end", data{"turn": 2},
		"session/title", data{"title": "[OC] Redraw the logo"})

	result := b.expect("ses_logo", dsh.Append, 1)
	equal(t, b.field(id, "user/message", "id"), "msg_l1,msg_ses_logo_1_1")
	equal(t, b.field(id, "assistant/message", "turn"), "3,3")
	equal(t, strings.Contains(result.Warnings[0], filepath.Dir(b.dsh.Path(id))+" away"), true)
}

func TestOnlyANewTitleInOpenCodeReplacesOneGivenInDSH(t *testing.T) {
	b := newBench(t, 0, "v2")
	b.expect(tests, dsh.Import, 2)
	b.addEvents(testsLog, "session/title", data{"title": "Mine"})
	b.expect(tests, dsh.Unchanged, 0)
	b.dropLedger()
	b.job.Settings.TitlePrefix = "oc: "
	b.expect(tests, dsh.Unchanged, 0)

	for _, title := range []string{"Cart", "Fix the failing test"} {
		b.sql("UPDATE session_v2 SET title = ?", title)
		b.expect(tests, dsh.Append, 0)
	}
	equal(t, b.field(testsLog, "session/title", "title"),
		"[OC] Fix the failing test,Mine,oc: Cart,oc: Fix the failing test")
}

func TestPublishingIsRetried(t *testing.T) {
	b := newBench(t, 0, "v2")
	dir := filepath.Join(t.TempDir(), "later")
	b.sql("UPDATE session_v2 SET directory = ? WHERE id = ?", dir, tests)
	b.dsh.Fail("title", testsLog, "no cache")
	equal(t, len(b.expect(tests, dsh.Import, 2).Warnings), 2)
	b.dsh.Requests()

	must(t, os.Mkdir(dir, 0o755))
	equal(t, len(b.expect(tests, dsh.Unchanged, 0).Warnings), 0)
	equal(t, fmt.Sprint(b.dsh.Requests()), fmt.Sprintf("[hello  title %s file %[1]s]", testsLog))
}

func TestAMovedSessionKeepsItsWorkspace(t *testing.T) {
	b := newBench(t, 0, "v2")
	b.expect(tests, dsh.Import, 2)
	b.sql("UPDATE session_v2 SET directory = '/code/new';" + dshtest.Turn(tests, 1, "ok"))
	result := b.expect(tests, dsh.Append, 1)
	equal(t, result.Workspace, "/code/shop")
	equal(t, strings.Contains(result.Warnings[0], "moved to /code/new"), true)
}
