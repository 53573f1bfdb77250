package reader

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lore/lore/internal/base/host"
)

// Files is the reader for an agent that is already at work. Each question is a file, NAME.ROUND.md, and the agent
// writes its answer beside it as NAME.ROUND.json. The file of a later round holds only what that round adds.
type Files struct {
	Dir     string
	Answers bool // Takes the answers that are there. Otherwise it only writes questions.
}

// Name implements [Reader].
func (Files) Name() string { return "files" }

// Destination implements [Reader].
func (f Files) Destination() string { return "files in " + f.Dir }

// Ask implements [Reader]. Without an answer, it writes the question and returns [ErrWaiting].
func (f Files) Ask(_ context.Context, question Question) (string, error) {
	name := fmt.Sprintf("%s.%d", question.Name, question.Round)
	if f.Answers {
		answer, err := host.ReadFile(filepath.Join(f.Dir, name+".json"), maxAnswerBytes)
		if !errors.Is(err, fs.ErrNotExist) {
			return string(host.Decode(answer)), err
		}
	}
	text := question.New + "\n##### Write your answer to " + name + ".json, beside this file.\n"
	if question.Round > 1 {
		text = "This continues " + question.Name + ".1.md.\n" + text
	}
	if err := os.MkdirAll(f.Dir, 0o700); err != nil {
		return "", err
	}
	if err := host.WriteFile(filepath.Join(f.Dir, name+".md"), []byte(text), 0o600); err != nil {
		return "", err
	}
	return "", ErrWaiting
}
