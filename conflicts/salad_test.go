package conflicts_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/lore/lore/conflicts"
)

// TestWordSalad strings the grammar's own words together at random, in every kind of block. The parser looks a few
// tokens ahead and behind in many places, and must find nothing missing at the edge of any statement.
func TestWordSalad(t *testing.T) {
	grammar, err := os.ReadFile("internal/words/data/grammar.yaml")
	if err != nil {
		t.Fatal(err)
	}
	rare := strings.FieldsFunc(string(grammar), func(r rune) bool { return r == ',' || r == '\n' })
	common := strings.Fields("use keep name run ran gets built remove is to the only way how what we it that not " +
		"never no and or , : ( ) - . " +
		"`a` `-A` `./x` `a/` ./b 2021 3.1 5 one non column Node pnpm tabs root rule other files tests git timeout " +
		"ms 使用 不")
	frames := []string{
		"## _\n\n- _\n", "_:\n\n- _\n", "_:\n\n> _\n", "_\n",
		"| _ | _ |\n|-|-|\n| _ | _ |\n", "_:\n\n```sh\n_ # _\n```\n",
		"| _ | _ | _ |\n|-|-|-|\n| _ | | _ |\n",
	}
	random := rand.New(rand.NewPCG(1, 2))
	guide := func() string {
		var text strings.Builder
		for range 4000 {
			for i, part := range strings.Split(frames[random.IntN(len(frames))], "_") {
				for n := random.IntN(9); i > 0 && n > 0; n-- {
					from := [][]string{common, common, rare}[random.IntN(3)]
					text.WriteString(strings.TrimSpace(from[random.IntN(len(from))]) + " ")
				}
				text.WriteString(part)
			}
			text.WriteString("\n")
		}
		return text.String()
	}
	result := conflicts.Find([]conflicts.Source{source(t, "AGENTS.md", guide()), source(t, "a/AGENTS.md", guide())},
		conflicts.Options{})
	if len(result.Conflicts) == 0 {
		t.Error("nothing clashed, so the judges were never reached")
	}
	for _, c := range result.Conflicts {
		if c.A.Text == "" || c.B.Text == "" || c.Reason == "" {
			t.Errorf("%+v", c)
		}
	}
}
