package convert

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/internal/opencode/db"
)

// A DivergedError says that a log holds what its source no longer does. An append would mix two histories.
type DivergedError struct{ reason string }

func (e *DivergedError) Error() string { return e.reason }

// pending returns the turns that follow the last imported message. The log alone says which that is: its messages
// carry the ids of OpenCode's rows, while those that DSH made itself have UUIDs.
func (t *Transcript) pending(logged []string) ([]turn, error) {
	position := map[string]int{}
	for i, row := range slices.Concat(append(slices.Clip(t.history.Turns),
		t.history.Unfinished, t.history.Rewound)...) {
		position[row.ID] = i
	}
	firstRewound := len(position) - len(t.history.Rewound)
	last := -1
	for _, id := range logged {
		at, found := position[id]
		switch {
		case !found && (!strings.HasPrefix(id, "msg_") || t.history.Dropped[id]):
			continue
		case !found:
			return nil, diverged("it was rewound in OpenCode: the imported message %s is gone", id)
		case at >= firstRewound:
			return nil, diverged("a rewind is staged in OpenCode, and hides the imported message %s", id)
		case at <= last:
			return nil, diverged("it was rewritten in OpenCode: the imported message %s has moved", id)
		}
		last = at
	}
	var turns []turn
	for _, turn := range t.turns {
		// Part of a turn may be left: dsh-opencode-session-sync imports running ones.
		if from := slices.IndexFunc(turn.messages, func(m db.Row) bool { return position[m.ID] > last }); from >= 0 {
			turn.messages = turn.messages[from:]
			turns = append(turns, turn)
		}
	}
	return turns, nil
}

func diverged(format, id string) error { return &DivergedError{fmt.Sprintf(format, id)} }
