package lore_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/lore/lore"
)

func Example() {
	// A scratch home keeps this example away from your own guidance and store. Leave both fields out to use them.
	home, err := os.MkdirTemp("", "lore")
	must(err)
	defer os.RemoveAll(home)
	project, err := lore.Open("fixtures/shop", lore.Options{Home: home, Env: []string{}})
	must(err)
	ctx := context.Background()

	checked, err := project.Check(ctx, lore.CheckOptions{})
	must(err)
	for _, f := range checked.Findings {
		if f.Related != nil {
			fmt.Printf("%s: %s:%d against %s:%d\n", f.Rule, f.Path, f.Line, f.Related.Path, f.Related.Line)
		}
	}

	_, err = project.Import(ctx, lore.ImportOptions{Apply: true})
	must(err)

	found, err := project.Search(ctx, "how do I run one test", lore.SearchOptions{Limit: 1})
	must(err)
	fmt.Println("best hit:", found.Hits[0].Path)
	// Output:
	// choice: web/AGENTS.md:5 against AGENTS.md:7
	// best hit: AGENTS.md
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
