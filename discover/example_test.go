package discover_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lore/lore/discover"
)

func Example() {
	project, err := discover.Open("../fixtures/discovery/shop", discover.Options{Agent: "cursor"})
	if err != nil {
		log.Fatal(err)
	}
	guidance, err := project.Scan(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range guidance.Files {
		fmt.Println(file.Name, file.AppliesTo)
	}
	// Output:
	// CLAUDE.md [.]
	// AGENTS.md [.]
	// .cursor/rules/react.mdc [**/*.jsx **/*.tsx]
	// packages/api/AGENTS.md [packages/api]
}
