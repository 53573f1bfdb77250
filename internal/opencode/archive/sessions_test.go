//go:build unix

package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lore/lore/internal/testkit/livetest"
)

// twoMachines has, on the source, a parent and its child in ~/app, the parent being the newer, and a session in a
// project that the target lacks.
func twoMachines(t *testing.T) (source, target Machine, from, to *mock) {
	t.Helper()
	source, from = withMock(t, newMachine(t))
	target, to = withMock(t, newMachine(t))
	from.add("child", "parent", filepath.Join(source.Env.Home, "app"), "hello")
	from.add("lost", "", filepath.Join(source.Env.Home, "gone"), "hello")
	from.add("parent", "", filepath.Join(source.Env.Home, "app"), "hello", "again")
	livetest.WriteFile(t, filepath.Join(target.Env.Home, "app", "file"), "")
	return source, target, from, to
}

func sessionsOnly() ExportOptions { return ExportOptions{Tiers: []string{TierSessions}} }

func actions(plan *Plan) string {
	var list []string
	for _, session := range plan.Sessions {
		list = append(list, session.ID+":"+string(session.Action))
	}
	return strings.Join(list, " ")
}

func TestSessionsMoveOverOneConnectionParentsFirst(t *testing.T) {
	source, target, from, to := twoMachines(t)
	file := export(t, source, sessionsOnly()).Archive
	plan := runImport(t, target, ImportOptions{Archive: file})
	got := actions(plan)
	if got != "parent:add child:add lost:skip" ||
		to.find("child").Info.Location["directory"] != filepath.Join(target.Env.Home, "app") {
		t.Errorf("got %s, and %+v", got, to.sessions)
	}
	for _, o := range []*mock{from, to} {
		if o.connections.Load() != 1 || o.running() {
			t.Errorf("%d connections, and the service runs: %v", o.connections.Load(), o.running())
		}
	}
	got = actions(runImport(t, target, ImportOptions{Archive: file, DetachedTo: target.Env.Dir}))
	if got != "parent:skip child:skip lost:add" {
		t.Errorf("the second import: %s", got)
	}
}

func TestCopiesAreComparedByTheirMessages(t *testing.T) {
	source, target, _, to := twoMachines(t)
	to.add("parent", "", "/x", "hello")
	to.add("lost", "", "/x", "hello", "and more")
	livetest.WriteFile(t, filepath.Join(to.dir, "running"), "")
	plan := runImport(t, target, ImportOptions{Archive: export(t, source, sessionsOnly()).Archive})
	got := actions(plan)
	if got != "parent:conflict child:add lost:skip" || len(to.find("parent").Messages) != 1 || plan.Incomplete() {
		t.Errorf("got %s", got)
	}
	if !to.running() {
		t.Error("a service that lore did not start was stopped")
	}
}

func TestFiltersKeepFamiliesWhole(t *testing.T) {
	source, _, from, _ := twoMachines(t)
	from.add("grandchild", "child", "/elsewhere")
	from.add("sibling", "parent", "/elsewhere")
	for _, c := range []struct {
		options ExportOptions
		want    string
	}{
		{ExportOptions{MaxSessions: 1}, "parent sibling"},
		{ExportOptions{Since: time.UnixMilli(4000)}, "child grandchild parent sibling"},
		{ExportOptions{Projects: []string{"of-gone"}}, "lost"},
		{
			ExportOptions{Projects: []string{filepath.Join(source.Env.Home, "app")}, MaxSessions: 1},
			"child grandchild parent sibling",
		},
	} {
		c.options.Tiers = []string{TierSessions}
		var ids []string
		for _, file := range export(t, source, c.options).Files {
			if file.Path != sessionIndexName {
				ids = append(ids, strings.TrimSuffix(filepath.Base(file.Path), ".json"))
			}
		}
		if slices.Sort(ids); strings.Join(ids, " ") != c.want {
			t.Errorf("%+v chose %v, want %s", c.options, ids, c.want)
		}
	}
}

func TestTheCommandTakesOverWhenTheRoutesAreGone(t *testing.T) {
	source, target, from, to := twoMachines(t)
	from.override = func(w http.ResponseWriter, r *http.Request) bool {
		gone := strings.Contains(r.URL.Path, "experimental")
		if gone {
			w.WriteHeader(http.StatusNotFound)
		}
		return gone
	}
	to.override = from.override
	runImport(t, target, ImportOptions{Archive: export(t, source, sessionsOnly()).Archive})
	exports := strings.Count(from.file("log"), "session export ")
	imports := strings.Count(to.file("log"), "session import --directory "+target.Env.Home+"/app ")
	if exports != 3 || imports != 2 {
		t.Errorf("%d exports and %d imports by the command", exports, imports)
	}
}

func TestOneSessionFailsAlone(t *testing.T) {
	source, target, from, to := twoMachines(t)
	from.add("broken", "", "/x")
	from.override = func(w http.ResponseWriter, r *http.Request) bool {
		cut := strings.Contains(r.URL.Path, "broken")
		if cut {
			fmt.Fprint(w, `{"data":{"info":`)
		}
		return cut
	}
	result := export(t, source, sessionsOnly())
	if len(result.Failed) != 1 || result.Failed[0].Name != "session broken" || len(result.Files) != 4 {
		t.Fatalf("failed %v, and wrote %v", result.Failed, result.Files)
	}
	to.override = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}
		return r.Method == http.MethodPost
	}
	target.SessionTimeout = 50 * time.Millisecond
	plan := runImport(t, target, ImportOptions{Archive: result.Archive})
	got := actions(plan)
	if got != "parent:failed child:failed lost:skip" || !plan.Incomplete() ||
		!strings.Contains(plan.Sessions[0].Reason, "--session-timeout") {
		t.Errorf("got %s: %s", got, plan.Sessions[0].Reason)
	}
}

func TestAnInterruptedExportLeavesNothing(t *testing.T) {
	source, _, from, _ := twoMachines(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	source.Progress = func(Step) { cancel() }
	_, err := Export(ctx, source, ExportOptions{
		Out: filepath.Join(source.Env.Dir, "a.ocm"), Tiers: []string{TierSessions},
	})
	left, _ := os.ReadDir(source.Env.Dir)
	if !errors.Is(err, context.Canceled) || len(left) > 0 || from.running() {
		t.Errorf("got %v; left %v; the service runs: %v", err, left, from.running())
	}
}

func TestSanitizingHidesTitlesAndFolders(t *testing.T) {
	source, _, _, _ := twoMachines(t)
	members := unpack(t, export(t, source, ExportOptions{Tiers: []string{TierSessions}, Sanitize: true}).Archive)
	text := members[sessionIndexName] + members["manifest.json"]
	if strings.Contains(text, "About") || strings.Contains(text, "/app") {
		t.Errorf("got %s", text)
	}
}

func TestCredentialsTravelEncryptedAndArriveOnStandardInput(t *testing.T) {
	const auth = `[{"id":"c1","integrationID":"x","label":"mine","value":{"type":"key","key":"FAKE-value"}}]`
	source, target, from, to := twoMachines(t)
	livetest.WriteFile(t, filepath.Join(from.dir, "auth"), auth)
	file := export(t, source, ExportOptions{Tiers: []string{TierCredentials}}).Archive
	runImport(t, target, ImportOptions{Archive: file})
	if to.file("auth") != auth || strings.Contains(fmt.Sprint(unpack(t, file), to.file("log")), "FAKE-value") {
		t.Errorf("OpenCode got %s, by %s", to.file("auth"), to.file("log"))
	}
}
