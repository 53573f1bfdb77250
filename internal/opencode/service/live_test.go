//go:build live

package service

import (
	"os"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
)

func TestLiveConnectLeavesTheServiceAsItWas(t *testing.T) {
	t.Parallel()
	ctx, env := t.Context(), livetest.OnPath(livetest.Home(t), livetest.OpenCode(t))
	livetest.OwnService(t, env)
	cli, err := Find(env)
	if err != nil {
		t.Fatal(err)
	}
	first, err := cli.Connect(ctx)
	if err != nil || !first.Started || first.HTTP == nil {
		t.Fatalf("got %+v, %v", first, err)
	}
	second, err := cli.Connect(ctx)
	if err != nil || second.Close(ctx) != nil {
		t.Fatal(err)
	}
	if status := Probe(ctx, env); !status.Running() || status.Version != "2.2.5" {
		t.Errorf("a connection that did not start the service left %+v", status)
	}
	if err := first.Close(ctx); err != nil || Probe(ctx, env).Registered {
		t.Errorf("the service was not stopped: %v", err)
	}
}

func TestLiveVersionWritesNothingInTheHome(t *testing.T) {
	t.Parallel()
	for want, program := range map[int]string{1: livetest.OpenCodeV1(t), 2: livetest.OpenCode(t)} {
		env := livetest.Home(t).With("OPENCODE_BIN=" + program)
		cli, err := Find(env)
		if err != nil {
			t.Fatal(err)
		}
		if text, major, err := cli.Version(t.Context()); err != nil || major != want {
			t.Errorf("got %q, %d, %v; want version %d", text, major, err, want)
		}
		if entries, _ := os.ReadDir(env.Home); len(entries) > 0 {
			t.Errorf("version %d left %v", want, entries)
		}
	}
}
