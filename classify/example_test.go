package classify_test

import (
	"fmt"
	"log"

	"github.com/lore/lore/classify"
	"github.com/lore/lore/document"
)

func ExampleMemories() {
	doc, err := document.Parse([]byte("## Tests\n\nRun one test with `go test -run TestName`.\n\n" +
		"## Gotchas\n\nThe clock test is flaky on Windows, because the timer is coarse.\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, memory := range classify.Memories(doc) {
		fmt.Printf("%s, lines %d-%d: %s\n", memory.Type, memory.Start, memory.End, memory.Title)
	}
	// Output:
	// config, lines 1-3: Tests
	// discovery, lines 5-7: Gotchas
}
