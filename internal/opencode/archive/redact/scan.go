package redact

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lore/lore/internal/base/secret"
)

const (
	chunk   = 256 << 10
	overlap = 8 << 10 // Longer than any secret with its name, so that none is missed at the edge of a chunk.
	// MaxFindings is how many are reported for one file.
	MaxFindings = 100
)

// A Finding is a secret in text that is copied as it is.
type Finding struct {
	Line int
	Kind string
	Name string // What it is assigned to, if that name identified it.
}

// Scan finds the secrets in text of any size, in constant memory.
func Scan(text io.Reader, size int64) (findings []Finding, err error) {
	text = transform.NewReader(text, unicode.BOMOverride(transform.Nop))
	buffer := make([]byte, min(chunk, 2*size+1)) // UTF-16 grows by half at most.
	line, kept, from := 1, 0, 0                  // Matches that start before from were seen in the last chunk.
	for len(findings) < MaxFindings {
		n, err := io.ReadFull(text, buffer[kept:])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return nil, err
		}
		window, until := string(buffer[:kept+n]), kept+n
		if !last {
			until -= overlap / 2
		}
		for _, match := range secret.Suspect(window) {
			if match.Start >= from && match.Start < until && len(findings) < MaxFindings &&
				!Allowed(window, match.Start) {
				findings = append(findings, Finding{
					line + strings.Count(window[:match.Start], "\n"), match.Kind, secret.Hide(match.Name),
				})
			}
		}
		if last {
			break
		}
		line += strings.Count(window[:len(window)-overlap], "\n")
		kept, from = copy(buffer, window[len(window)-overlap:]), overlap/2
	}
	return findings, nil
}
