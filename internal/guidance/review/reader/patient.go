package reader

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	maxAttempts = 4
	maxWait     = 2 * time.Minute // A server that asks for longer has run out of quota.
)

// Patient gives each attempt of a reader a deadline, and tries again after a rate limit or a server's error.
type Patient struct {
	Reader
	Timeout   time.Duration
	FirstWait time.Duration // It doubles with each attempt, unless the server says how long to wait.
}

// Ask implements [Reader].
func (p Patient) Ask(ctx context.Context, question Question) (string, error) {
	for attempt, wait := 1, p.FirstWait; ; attempt, wait = attempt+1, 2*wait {
		text, err := p.attempt(ctx, question)
		busy, mayPass := errors.AsType[busyError](err)
		if !mayPass || attempt == maxAttempts || busy.retryAfter > maxWait {
			return text, err
		}
		pause := wait
		if busy.retryAfter > 0 {
			pause = busy.retryAfter
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func (p Patient) attempt(ctx context.Context, question Question) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	text, err := p.Reader.Ask(ctx, question)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", fmt.Errorf("the reader gave no answer in %s; raise --timeout", p.Timeout)
	}
	return text, err
}
