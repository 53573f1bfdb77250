package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/term"
	"github.com/lore/lore/internal/guidance/record"
)

// maxTries bounds the places at which an answer's object is looked for, which keeps the work linear.
const maxTries = 64

// An answer is a reader's findings, or its wish to look first.
type answer struct {
	Findings *[]record.Finding `json:"findings"`
	Look     []look            `json:"look"`
}

// parseAnswer finds the JSON object in a reader's text, which may be fenced or stand amid prose. Of several, the last
// counts, since a model may repeat the form before it fills it in.
func parseAnswer(text string) (last answer, err error) {
	err = fmt.Errorf("the answer holds no JSON with \"findings\", and may be a refusal: %q", term.Truncate(text, 120))
	for range maxTries {
		key := firstKey(text)
		if key < 0 {
			break
		}
		start := strings.LastIndexByte(text[:key], '{')
		if start < 0 {
			text = text[key+1:]
			continue
		}
		var a answer
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		// An answer that is cut off must not be taken for an earlier draft.
		if failure := decoder.Decode(&a); failure != nil {
			last, err, text = answer{}, fmt.Errorf("the answer is cut off or malformed: %w", failure), text[key+1:]
			continue
		}
		if a.Findings != nil || len(a.Look) > 0 {
			last, err = a, nil
		}
		text = text[max(key+1, start+int(decoder.InputOffset())):]
	}
	if err == nil && firstKey(text) >= 0 {
		return answer{}, errors.New("the answer holds too many JSON objects")
	}
	return last, err
}

// firstKey returns where "findings" or "look" first stands as a key, or -1.
func firstKey(text string) int {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		for _, key := range []string{`"findings"`, `"look"`} {
			if rest, ok := strings.CutPrefix(text[at:], key); ok &&
				strings.HasPrefix(strings.TrimLeft(rest, " "), ":") {
				return at
			}
		}
	}
}
