package classify_test

import (
	"fmt"
	"log"

	"github.com/lore/lore/classify"
	"github.com/lore/lore/document"
)

func ExampleMemories() {
	doc, err := document.Parse([]byte("## Tests\n\n" +
		"- Run one test with `go test -run TestName`.\n" +
		"- The clock test is flaky on Windows, because the timer is coarse.\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, memory := range classify.Memories(doc) {
		fmt.Printf("%s, lines %d-%d: %s\n", memory.Type, memory.Start, memory.End, memory.Title)
	}
	// Output:
	// config, lines 1-3: Tests: Run one test with go test -run TestName
	// discovery, lines 4-4: Tests: The clock test is flaky on Windows, because the timer is…
}
