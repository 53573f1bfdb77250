package shared

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The test runs itself again as a test of data that is absent.
func TestASkipFailsWhenTheDataIsRequired(t *testing.T) {
	if os.Getenv("LORE_INNER_TEST") != "" {
		Path(t, "no such data")
		return
	}
	for required, want := range map[string]string{"": "--- SKIP", "1": "--- FAIL"} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run="+t.Name())
		cmd.Env = append(os.Environ(), "LORE_INNER_TEST=1", requireVariable+"="+required)
		output, err := cmd.CombinedOutput()
		if !strings.Contains(string(output), want) || (err != nil) != (required != "") {
			t.Errorf("with %s=%s: %v\n%s", requireVariable, required, err, output)
		}
	}
}
