package redact

import (
	"bytes"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
)

// allowMark, anywhere on a line, is the user's word that the line holds no secret.
const allowMark = "lore-ignore"

// Allowed reports whether the line around an offset has the mark.
func Allowed(text string, at int) bool {
	rest, _, _ := strings.Cut(text[at:], "\n")
	return strings.Contains(text[strings.LastIndexByte(text[:at], '\n')+1:at]+rest, allowMark)
}

// Allow spares the values on the marked lines of a document, in that tree and in copies that have lost their comments.
func (r *Redactor) Allow(root *jsonc.Node, text []byte) {
	if !bytes.Contains(text, []byte(allowMark)) {
		return
	}
	if r.allowed == nil {
		r.allowed = map[[2]string]bool{}
	}
	lines := host.Lines(text)
	for _, node := range root.All() {
		if node.Line > 0 && node.Line <= len(lines) && strings.Contains(lines[node.Line-1], allowMark) {
			r.allowed[[2]string{node.Key, node.Text}] = true
		}
	}
}
