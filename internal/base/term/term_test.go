package term_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
)

func TestArgumentsCannotSteerTheTerminal(t *testing.T) {
	type named string
	const text, want = "a\x1b[2J\nb\u009b\u202e\xff", `a\x1b[2J b\x9b\u202e` + "\uFFFD\n"
	for _, arg := range []any{text, named(text), errors.New(text), term.Bold(text)} {
		var out strings.Builder
		term.NewWriter(&out, host.Env{}).Printf("%v\n", arg)
		if out.String() != want {
			t.Errorf("%T: got %q, want %q", arg, out.String(), want)
		}
	}
}

func TestBlockKeepsLinesAndTabs(t *testing.T) {
	var out strings.Builder
	term.NewWriter(&out, host.Env{}).Block("  ", "a\tb\a\n\nc")
	if want := "  a\tb\\x07\n\n  c\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestJSONEscapesControlsAndRoundTrips(t *testing.T) {
	const text = "<a>\x1b\x7f\u009b\u202e日本"
	var out strings.Builder
	if err := term.NewWriter(&out, host.Env{}).JSON(text); err != nil {
		t.Fatal(err)
	}
	if want := `"<a>\u001b\u007f\u009b\u202e日本"` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
	var back string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != text {
		t.Errorf("read back %q, %v", back, err)
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"":                       {""},
		"one two three four":     {"one two", "three four"},
		"see a/very/long/path x": {"see", "a/very/long/path", "x"},
		"不要提交密钥到仓库":              {"不要提交密", "钥到仓库"},
	} {
		if got := term.Wrap(text, 10); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTruncateAndCount(t *testing.T) {
	for _, c := range [][2]string{
		{term.Truncate("abcde", 5), "abcde"},
		{term.Truncate("abcdef", 5), "abcd…"},
		{term.Truncate("日本語です", 6), "日本…"},
		{term.Pad("日本", 6), "日本  "},
		{term.Count(1, "memory"), "1 memory"},
		{term.Count(0, "memory"), "0 memories"},
		{term.Count(2, "key"), "2 keys"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
