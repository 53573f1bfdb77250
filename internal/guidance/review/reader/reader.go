// Package reader sends a review's questions to a model: through a coding agent, an endpoint, a command or files. Each
// reader is text in and text out, and has no tools. Only flags and the user's environment choose one.
package reader

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/base/term"
)

// maxAnswerBytes bounds what is read of an answer.
const maxAnswerBytes = 4 << 20

// A Question is one round of a task.
type Question struct {
	Name  string // Of its task. It is safe as a file name.
	Round int    // From 1.
	Text  string // All of it: the task, and what each look has shown.
	New   string // The end of Text, which this round has added.
}

// A Reader answers questions. It is used concurrently.
type Reader interface {
	// Name is what the record calls it. It holds no address, path or key.
	Name() string
	// Destination tells the user where the text goes.
	Destination() string
	Ask(ctx context.Context, question Question) (string, error)
}

// The failures that a caller treats apart.
var (
	ErrLogin   = errors.New("the reader is not logged in, or its key was refused")
	ErrWaiting = errors.New("the answer has not been written yet")
)

var errCutOff = errors.New("the answer was cut off at the model's output limit; lower --task-tokens")

// A busyError is a rate limit or a server's error, which may pass.
type busyError struct {
	error
	retryAfter time.Duration // 0 if the server did not say.
}

type patterns struct{ login, tooLong, busy *regexp.Regexp }

var causes = sync.OnceValue(func() patterns {
	return patterns{
		login:   regexp.MustCompile(`(?i)\b401\b|not logged in|/login|unauthori[sz]ed|authenticat|invalid.{0,12}api.key`),
		tooLong: regexp.MustCompile(`(?i)context.(length|window|size)|too long|too many tokens`),
		busy:    regexp.MustCompile(`(?i)\b(429|50[0234]|529)\b|rate.limit|overloaded`),
	}
})

// explain turns what a program or a server said of a failure into an error that names its cause.
func explain(said string) error {
	said = term.Truncate(secret.Hide(strings.Join(strings.Fields(said), " ")), 300)
	switch {
	case causes().tooLong.MatchString(said):
		return fmt.Errorf("the model's context is too small for the task; lower --task-tokens (%s)", said)
	case causes().login.MatchString(said):
		return fmt.Errorf("%w (%s)", ErrLogin, said)
	case causes().busy.MatchString(said):
		return busyError{error: fmt.Errorf("the model is busy or failing (%s)", said)}
	}
	return fmt.Errorf("the reader failed: %s", said)
}
