package permission

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

// A Problem is a part of the config that bears on permissions and cannot be used.
type Problem struct {
	Path string
	Line int
	Text string // A sentence.

	Unread bool // The file is past a limit of lore's. OpenCode may well read it, so no decision can be trusted.
}

// BareCRProblem describes a Markdown file that OpenCode takes for one line.
const BareCRProblem = "The lines of this file end in a carriage return alone, so OpenCode reads neither its rules " +
	"nor its prompt."

// noteLosses keeps those below the given top-level keys, or below any, that cost a rule or an agent.
func (r *Rules) noteLosses(path string, losses []native.Loss, keys ...string) {
	for _, loss := range losses {
		costly := loss.Reason == native.Invalid ||
			loss.Reason == native.Mixed && strings.HasPrefix(loss.Detail, "permission")
		if costly && (keys == nil || slices.Contains(keys, loss.Top())) {
			r.Problems = append(r.Problems, Problem{Path: path, Line: loss.Line, Text: loss.String()})
		}
	}
}

func broken(path string, err error, consequence string) Problem {
	if config.PastLimit(err) {
		return Problem{Path: path, Line: config.LineOf(err), Text: sentence(err), Unread: true}
	}
	return Problem{Path: path, Line: config.LineOf(err), Text: strings.TrimSpace(sentence(err) + " " + consequence)}
}

func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
