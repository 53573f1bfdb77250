//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func gauges(n int, filler string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "## Part %d\n\nKeep gauge %d dry. %s\n\n", i, i, filler)
	}
	return text.String()
}

func TestAProgramThatHangsIsNamed(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", "See `src/gone.go`.\n")
	w.write("silent", "#!/bin/sh\nexec sleep 600\n")
	w.check(os.Chmod(w.Abs("silent"), 0o755))
	w.check(w.Command(t.Context(), "git", "init", "-q").Run())
	w.Env = w.With("LORE_TIMEOUT=1s", "MNEMO_BIN="+w.Abs("silent"))
	fails(t, w.lore("import", "--to", "mnemo", "--project", "shop"), "gave no answer")

	w.check(syscall.Mkfifo(w.Abs("pipe"), 0o600))
	w.write(".git/config", "[include]\npath = ../pipe\n")
	fails(t, w.lore("lint"), "git gave no answer")
}

func TestALargeSyncReachesMnemo2InParts(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.Env = w.With("MNEMO_DIALECT=2")
	w.check(os.MkdirAll(w.Home, 0o755))
	w.write("AGENTS.md", gauges(1200, strings.Repeat("Mind the tide. ", 30)))
	w.memories("import", "--to", "mnemo", "--project", "shop", "--apply")
	if out, err := w.lore("import", "--to", "mnemo", "--project", "shop", "--json").Output(); err != nil ||
		bytes.Count(out, []byte(`"unchanged"`)) != 1200 {
		t.Errorf("%v: %.300s", err, out)
	}
}

func TestAFolderNameThatIsNotUTF8IsStoredAsItIs(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	if os.Mkdir(w.Abs("caf\xe9"), 0o755) != nil {
		t.Skip("this file system refuses such a name")
	}
	w.write("caf\xe9/AGENTS.md", "Use tabs.\n")
	w.memories("import", "--apply")
	for range 2 { // From the import cache, and without it.
		if out, err := w.lore("import", "--apply").CombinedOutput(); err != nil ||
			!bytes.Contains(out, []byte("No memory has changed")) {
			t.Errorf("%v: %s", err, out)
		}
		w.write("AGENTS.md", "")
	}
}

func TestSettingsThatLinkOutOfTheProjectAreNotRead(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.check(w.Command(t.Context(), "git", "init", "-q").Run())
	w.write("../private/a.json", `{"instructions": ["hush-hush"]}`)
	w.check(os.Symlink("../private/a.json", w.Abs("opencode.json")))
	for allowed, args := range map[bool][]string{false: {"files"}, true: {"files", "--allow-outside", "../private"}} {
		if out, err := w.lore(args...).CombinedOutput(); err != nil ||
			bytes.Contains(out, []byte("hush-hush")) != allowed {
			t.Errorf("lore %q: %v\n%s", args, err, out)
		}
	}
	w.check(os.Remove(w.Abs(".lore.yaml")))
	w.check(os.Symlink("../private/a.json", w.Abs(".lore.yaml")))
	fails(t, w.lore("lint"), "--allow-outside")
}

type mcpAnswer struct {
	ID     *int
	Error  *struct{ Code int }
	Result struct {
		IsError           bool
		StructuredContent struct {
			Memories   []struct{ ID, Content string }
			NextOffset int `json:"next_offset"`
		}
	}
}

// askMCP sends some lines after the handshake, ends the input at once, and returns the answers to those lines.
func askMCP(w workplace, lines ...string) (answers []mcpAnswer) {
	w.t.Helper()
	cmd := w.lore("mcp")
	cmd.Stdin = strings.NewReader(
		`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}` + "\n" +
			`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + strings.Join(lines, "\n"),
	)
	out, err := cmd.Output()
	w.check(err)
	for line := range bytes.Lines(out) {
		var answer mcpAnswer
		if w.check(json.Unmarshal(line, &answer)); answer.ID == nil || *answer.ID != 0 {
			answers = append(answers, answer)
		}
		if len(line) > 75_000 { // 25,000 tokens, at three bytes each.
			w.t.Errorf("an answer has %d bytes", len(line))
		}
	}
	return answers
}

func mcpCall(tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool,
		arguments)
}

func TestMCPOutlivesBadLinesAndAnswersBeforeItEnds(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", "Use tabs.\n")
	answers := askMCP(w, "{not json", `{"hello": 1}`, strings.Repeat("x", 5<<20),
		mcpCall("guidance", `{"path":"."}`)+" \r")
	if len(answers) != 4 || answers[0].Error.Code != -32700 || answers[1].Error.Code != -32600 ||
		len(answers[3].Result.StructuredContent.Memories) != 1 {
		t.Errorf("got %+v", answers)
	}
	if deep := askMCP(w, mcpCall("guidance", `{"path":"`+strings.Repeat("a/", 20_000)+`"}`)); !deep[0].Result.IsError {
		t.Error("a path past the limit is taken")
	}
}

func TestMCPGivesLongGuidanceInPages(t *testing.T) {
	t.Parallel()
	w := newWorkplace(t)
	w.write("AGENTS.md", gauges(400, "")+"## Long\n\ngauge "+strings.Repeat(`"潮" `, 30_000))
	seen := map[string]string{}
	for offset := 0; ; {
		page := askMCP(w, mcpCall("guidance",
			fmt.Sprintf(`{"path":".","offset":%d}`, offset)))[0].Result.StructuredContent
		for _, m := range page.Memories {
			seen[m.ID] = m.Content
		}
		if offset = page.NextOffset; offset == 0 {
			break
		}
	}
	if len(seen) != 401 {
		t.Errorf("the pages hold %d memories", len(seen))
	}
	for id, content := range seen {
		if content == "" &&
			askMCP(w, mcpCall("memory", `{"id":"`+id+`"}`))[0].Result.StructuredContent.NextOffset == 0 {
			t.Error("a long memory has no further page")
		}
	}
	askMCP(w, mcpCall("search", `{"query":"gauge","limit":50}`))
}
