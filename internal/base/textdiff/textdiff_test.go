package textdiff

import (
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/term"
)

func TestADiffShowsNoSecretAndNoControlCharacter(t *testing.T) {
	const token = "ghp_" + "FAKE0a1B2c3D4e5F6g7H8i9J"
	var out strings.Builder
	Print(term.NewWriter(&out, host.Env{}), "  ", Unified("a.txt", token+"\nold\n", token+"\nnew\x1b[2J\n"))
	want := "  --- a.txt\n  +++ a.txt\n  @@ -1,2 +1,2 @@\n   [hidden]\n  -old\n  +new"
	if got := out.String(); !strings.HasPrefix(got, want) || strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
	if diff := Unified("a.txt", "same\n", "same\n"); diff != "" {
		t.Errorf("equal texts give %q", diff)
	}
}
