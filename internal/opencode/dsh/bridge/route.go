package bridge

import (
	"context"
	"errors"
	"fmt"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/dsh/running"
)

// A Target is a DSH.
type Target struct {
	Env  host.Env
	Home string // Its data.
	Dir  string // Where its node_modules is. If empty, it is looked for.
}

// A Route is a way to reach a DSH. Finding one is cheap, and starts nothing.
type Route struct {
	// Unsafe is why nothing may be written by this route, or nil. Reading is always safe.
	Unsafe error

	target  Target
	socket  string // The plugin's address, or else:
	node    string
	install string
	broken  error // Why DSH cannot be reached at all.
}

// Find returns the route to a DSH: its plugin if that is listening, or else Node.
func Find(ctx context.Context, target Target) *Route {
	r := &Route{target: target}
	switch sockets := Sockets(ctx, target.Home); len(sockets) {
	case 0:
		if r.install, r.broken = findInstall(target); r.broken == nil {
			r.node, r.broken = findNode(ctx, target.Env)
		}
		if r.Unsafe = stopped(ctx, target.Home); r.Unsafe == nil {
			r.Unsafe = r.broken
		}
	case 1:
		r.socket = sockets[0]
	default: // Each would overwrite what the other is given.
		r.socket = sockets[0]
		r.Unsafe = fmt.Errorf("%d copies of DSH are running on %s; quit all but one", len(sockets), target.Home)
	}
	return r
}

// Connect opens the route. To write, the caller must hold the lock on DSH's home.
func (r *Route) Connect(ctx context.Context, write bool) (*Client, error) {
	switch {
	case write && r.Unsafe != nil:
		return nil, r.Unsafe
	case r.broken != nil:
		return nil, r.broken
	case r.socket == "":
		return r.start(ctx, write)
	}
	conn, err := dial(ctx, r.socket)
	if err != nil {
		return nil, errors.New("DSH has just stopped; sync again")
	}
	return handshake(ctx, conn, conn, func() error { conn.Close(); return nil }, func() error { return nil })
}

// stopped fails unless it is certain that no DSH is running on the home. Format 0 has no lock: an outside append to a
// session that DSH has open corrupts its log.
func stopped(ctx context.Context, home string) error {
	const wayOut = `quit DSH, or let lore write through it: run "lore sessions plugin install --apply"`
	found, err := running.DSH(ctx, home)
	switch {
	case err != nil:
		return fmt.Errorf(`cannot tell whether DSH is running (%w); run "lore sessions plugin install --apply", `+
			`and sync while it is`, err)
	case found == nil:
		return nil
	case found.Certain:
		return fmt.Errorf("DSH is running on %s (process %d), and an outside write could corrupt its logs; %s",
			home, found.PID, wayOut)
	}
	return fmt.Errorf("DSH is running (process %d), perhaps on %s, and an outside write could corrupt its logs; %s",
		found.PID, home, wayOut)
}
