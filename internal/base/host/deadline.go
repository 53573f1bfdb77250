package host

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrHung is wrapped by the error for a program that did not answer in time.
var ErrHung = errors.New("gave no answer")

// Patience returns how long another program may take: the duration in LORE_TIMEOUT, or else the usual one.
func (e Env) Patience(usual time.Duration) time.Duration {
	if chosen, err := time.ParseDuration(e.Get("LORE_TIMEOUT")); err == nil && chosen > 0 {
		return chosen
	}
	return usual
}

// Deadline bounds one run of a program. When the time is up, [context.Cause] names the program and gives the hint.
func (e Env) Deadline(
	ctx context.Context, usual time.Duration, program, hint string,
) (context.Context, context.CancelFunc) {
	limit := e.Patience(usual)
	cause := fmt.Errorf("%s %w within %v; %s, or allow longer with LORE_TIMEOUT=10m", program, ErrHung, limit, hint)
	return context.WithTimeoutCause(ctx, limit, cause)
}

type stopKey struct{}

// Stoppable returns a context for a whole job, which [Stop] ends.
func Stoppable(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancelCause(ctx)
	return context.WithValue(ctx, stopKey{}, stop), func() { stop(nil) }
}

// Stop ends the job that ctx belongs to, if it is stoppable. It is for a fault that every later step would meet again,
// in code whose callers take a failure for "nothing found".
func Stop(ctx context.Context, cause error) {
	if stop, ok := ctx.Value(stopKey{}).(context.CancelCauseFunc); ok {
		stop(cause)
	}
}

// WhyStopped returns the hang that ended a job, or else err.
func WhyStopped(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); errors.Is(cause, ErrHung) {
		return cause
	}
	return err
}
