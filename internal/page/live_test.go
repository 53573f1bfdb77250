//go:build live

package page_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
	"github.com/lore/lore/internal/testkit/shared"
)

// markup would add an element or run a script, wherever a page let it out of its text.
const markup = `"'></script></style><!--<script>window.ran=1</script><img src=x.png onerror=window.ran=1>{{.}}`

// TestLivePageInChromium writes a report on two projects, and has web/live.test.mjs use it.
func TestLivePageInChromium(t *testing.T) {
	t.Parallel()
	env := livetest.WithNode(t, livetest.Home(t))
	var long strings.Builder
	for i := range 150 {
		fmt.Fprintf(&long, "## Part %d\n\n%s\n\n", i, strings.Repeat(fmt.Sprintf("Wall %d is blue. ", i), 20))
	}
	guide := "# " + markup + "\n\n- Use pnpm to install dependencies.\n- a\u202eb " + markup + "\n\n# End\n\nBye.\n"
	const odd = `<img src=x.png onerror=window.ran=1>"`
	for name, text := range map[string]string{
		".git/HEAD":        "",
		"AGENTS.md":        guide,
		odd + "/AGENTS.md": "- Use yarn to install dependencies.\n- " + markup + "\n",
		"long/AGENTS.md":   long.String(),
	} {
		livetest.WriteFile(t, filepath.Join(env.Dir, odd, name), text)
	}
	checkout, out := shared.Checkout(t), filepath.Join(env.Dir, "report.html")
	livetest.Run(t, env, livetest.Lore(t), "report", filepath.Join(checkout, "fixtures", "bookings"), odd, "--out", out)

	env = env.With("REPORT="+out, "MARKUP="+markup, "ODD_NAME="+odd, "CHROMIUM="+livetest.Chromium(t),
		"PLAYWRIGHT="+filepath.Join(livetest.NPM(t, "playwright-core@1.64.1"), "node_modules", "playwright-core"))
	script := filepath.Join(checkout, "internal", "page", "web", "live.test.mjs")
	output := livetest.Run(t, env, livetest.Node(t), "--test-reporter=tap", script)
	if !strings.Contains(output, "\nok 1 ") {
		t.Errorf("no test ran:\n%s", output)
	}
	t.Log(output)
}
