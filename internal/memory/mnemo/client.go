package mnemo

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lore/lore/internal/base/host"
)

// A Client runs the mnemo program.
type Client struct {
	env     host.Env
	program string
}

// NewClient finds mnemo, in MNEMO_BIN or on the PATH, and runs it in the project at root.
func NewClient(env host.Env, root string) (*Client, error) {
	program := cmp.Or(env.Get("MNEMO_BIN"), "mnemo")
	path, found := env.LookPath(program)
	if !found {
		return nil, fmt.Errorf("cannot run %s, as there is no such program; install mnemo, or set MNEMO_BIN to it",
			program)
	}
	env.Dir = root
	return &Client{env: env, program: path}, nil
}

func (c *Client) export(ctx context.Context) ([]observation, error) {
	var doc struct{ Observations []observation }
	err := c.withFile(ctx, "export", nil, func(data []byte) error {
		if err := json.Unmarshal(data, &doc); err != nil {
			return fmt.Errorf(`"mnemo export" did not write a mnemo document: %w`, err)
		}
		return nil
	})
	return doc.Observations, err
}

// maxPartBytes keeps an import well within the 1 MiB that mnemo 2.x sends as one message. Past that, it hangs.
const maxPartBytes = 512 << 10

// add imports a document in parts, each all or none.
func (c *Client) add(ctx context.Context, doc Document) error {
	for rest := doc.Observations; len(rest) > 0; rest = rest[len(doc.Observations):] {
		n := 0
		for size := 0; n < len(rest) && size < maxPartBytes; n++ {
			data, _ := json.Marshal(rest[n]) // It is plain data.
			size += len(data)
		}
		doc.Observations = rest[:n]
		data, _ := json.Marshal(doc)
		if err := c.withFile(ctx, "import", data, func([]byte) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

// deadline bounds one step of mnemo's.
func (c *Client) deadline(ctx context.Context, command string) (context.Context, context.CancelFunc) {
	const hint = "see whether its controller runs, and whether it holds more than the 1 MiB that mnemo 2.x can export"
	return c.env.Deadline(ctx, time.Minute, `"mnemo `+command+`"`, hint)
}

// withFile runs "mnemo COMMAND FILE" on a private file that holds before, and passes on what it holds after.
func (c *Client) withFile(ctx context.Context, command string, before []byte, after func([]byte) error) error {
	dir, err := os.MkdirTemp("", "lore-mnemo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "memories.json")
	if before != nil {
		if err := os.WriteFile(path, before, 0o600); err != nil {
			return err
		}
	}
	ctx, cancel := c.deadline(ctx, command)
	defer cancel()
	if out, err := c.env.Command(ctx, c.program, command, path).CombinedOutput(); err != nil {
		said := cmp.Or(strings.TrimSpace(string(out)), err.Error())
		return host.WhyStopped(ctx, fmt.Errorf(`"mnemo %s" failed: %s`, command, said))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf(`"mnemo %s" wrote no file: %w`, command, err)
	}
	return after(data)
}
