package native

import (
	"fmt"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
)

// A Reason says why v2 does not use a part of a file.
type Reason int

// The reasons.
const (
	Invalid  Reason = iota + 1 // A bad value, for which v2 discards the rule, entry or setting around it.
	Dropped                    // A v1 setting that has no counterpart.
	Mixed                      // A key of one format inside an entry of the other.
	Replaced                   // A v1 setting or entry that a v2 one in the same file overrides.
	Unknown                    // A key that neither version knows.
)

// A Loss is a part of a file that v2 does not use. It holds no value behind a placeholder.
type Loss struct {
	Reason Reason
	Path   string // The keys that lead to it, joined by dots.
	Key    string // The last of them.
	Line   int
	Unit   string // For Invalid, the path of what is discarded; "" is the whole Markdown file.
	Detail string // For Invalid, what the value must be. For Mixed and Replaced, the key that counts instead.
	Filled bool   // The value comes from a placeholder, and may be good in another environment.
}

// String describes the loss in a sentence.
func (l Loss) String() string {
	switch l.Reason {
	case Invalid:
		unit := "the whole of " + l.Unit
		switch l.Unit {
		case l.Path:
			unit = "it"
		case "":
			unit = "the whole file"
		}
		problem := "must be " + l.Detail
		if l.Filled {
			problem += ", which its placeholder does not give here"
		}
		return fmt.Sprintf("%s %s, so v2 runs without %s.", l.Path, problem, unit)
	case Dropped:
		if l.Detail != "" && l.Filled {
			return fmt.Sprintf("v2 drops %s unless its placeholder gives %s, which it does not here.", l.Path, l.Detail)
		} else if l.Detail != "" {
			return fmt.Sprintf("v2 drops %s, since it is not %s.", l.Path, l.Detail)
		}
		return fmt.Sprintf("v2 drops %s.", l.Path)
	case Mixed:
		return fmt.Sprintf("%s does nothing in v2: its entry is read in the other format, which has %q.",
			l.Path, l.Detail)
	case Replaced:
		return fmt.Sprintf("v2 ignores %s, because %s replaces it whole.", l.Path, l.Detail)
	}
	return fmt.Sprintf("v2 does not know %s, and ignores it.", l.Path)
}

func lossAt(reason Reason, path string, n *jsonc.Node, detail string) Loss {
	return Loss{
		Reason: reason, Path: path, Key: n.WrittenKey(), Line: n.Line, Detail: detail, Filled: n.Written() != n.Text,
	}
}

// below returns the path of a member.
func below(path string, member *jsonc.Node) string {
	if path == "" {
		return member.WrittenKey()
	}
	return path + "." + member.WrittenKey()
}

// Top returns the first key of the path.
func (l Loss) Top() string {
	if end := strings.IndexAny(l.Path, ".["); end >= 0 {
		return l.Path[:end]
	}
	return l.Path
}
