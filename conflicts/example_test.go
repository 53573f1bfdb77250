package conflicts_test

import (
	"fmt"
	"log"

	"github.com/lore/lore/conflicts"
	"github.com/lore/lore/document"
)

func Example() {
	root, err := document.Parse([]byte("Use pnpm for all packages.\n"))
	if err != nil {
		log.Fatal(err)
	}
	web, err := document.Parse([]byte("# Web\n\nInstall dependencies with Yarn.\n"))
	if err != nil {
		log.Fatal(err)
	}
	result := conflicts.Find([]conflicts.Source{
		{Path: "AGENTS.md", AppliesTo: []string{"."}, Order: 1, Document: root},
		{Path: "web/AGENTS.md", AppliesTo: []string{"web"}, Order: 2, Document: web},
	}, conflicts.Options{})
	for _, c := range result.Conflicts {
		fmt.Printf("%s:%d: %s: %s\n", c.B.Path, c.B.Line, c.Severity, c.Reason)
	}
	// Output:
	// web/AGENTS.md:3: error: They choose the JavaScript package manager differently: pnpm, then yarn.
}
