package claim

import (
	"regexp"
	"strings"
	"sync"
)

var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:export )?([A-Z][A-Z0-9_]+)=["']?([\w./:-]+)["']?$`)
})

// readAssignment reads a line of code that only sets a variable to a literal.
func (r *Reader) readAssignment(code string) {
	if !strings.Contains(code, "=") {
		return
	}
	if match := assignment().FindStringSubmatch(strings.TrimSpace(code)); match != nil {
		r.add(Claim{Kind: Assignment, Topic: match[1], Value: match[2]})
	}
}
