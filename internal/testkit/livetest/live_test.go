//go:build live

package livetest

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestLiveOpenCodeRunsAScriptedCall(t *testing.T) {
	t.Parallel()
	model := NewModel(t, nil)
	env := Home(t).With("OPENCODE_CONFIG_CONTENT=" + model.OpenCodeConfig())
	file := filepath.Join(env.Dir, "note.txt")
	WriteFile(t, file, "a lighthouse\n")
	model.Script(Reply{Calls: []Call{{"read", map[string]any{"path": file}}}})

	server := Serve(t, env)
	server.Prompt(t, server.NewSession(t, env.Dir, map[string]any{"title": "t"}), "go")

	requests := model.Requests()
	if last := requests[len(requests)-1].Last(); last.Role != "tool" || !strings.Contains(last.Text, "a lighthouse") {
		t.Errorf("the last message is %+v, want the file's text", last)
	}
}

func TestLiveOpenCodeV1Version(t *testing.T) {
	t.Parallel()
	if got := Run(t, Home(t), OpenCodeV1(t), "--version"); !strings.Contains(got, "1.19.5") {
		t.Errorf("the version is %q", got)
	}
}
