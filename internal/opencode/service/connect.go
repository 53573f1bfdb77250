package service

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// A Connection is a running service, and the ways to reach it.
type Connection struct {
	CLI     CLI
	HTTP    *Client // Nil when only the command can reach the service.
	HTTPErr error   // Why HTTP is nil.
	Started bool    // The service was not running before.
}

// Connect starts the service unless it is running, and asks "opencode service" for its address and password. Close
// the connection to leave the service as it was found.
func (c CLI) Connect(ctx context.Context) (*Connection, error) {
	address, err := c.line(ctx, "service", "status")
	if err != nil {
		return nil, err
	}
	conn := &Connection{CLI: c, Started: !strings.Contains(address, "://")}
	if conn.Started {
		if address, err = c.line(ctx, "service", "start"); err != nil {
			_ = conn.Close(ctx) // An interrupted start may have got as far as a service.
			return nil, fmt.Errorf(`%w; if another user's OpenCode has the port, run "opencode service set port N"`,
				err)
		}
	}
	conn.HTTP, conn.HTTPErr = c.dial(ctx, address)
	return conn, nil
}

func (c CLI) dial(ctx context.Context, address string) (*Client, error) {
	password, err := c.line(ctx, "service", "get", "password")
	if err != nil {
		return nil, err
	}
	client, err := newClient(address, password)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	if _, err := client.version(ctx); err != nil {
		return nil, err
	}
	return client, nil
}

// Get decodes the answer for a path such as "/api/project", over HTTP or else through the command.
func (c *Connection) Get(ctx context.Context, path string, result any) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	if c.HTTP != nil {
		return c.HTTP.Call(ctx, http.MethodGet, path, nil, result)
	}
	var answer bytes.Buffer
	if _, err := c.CLI.Run(ctx, nil, &answer, "api", "get", path); err != nil {
		return fmt.Errorf("%w, and over HTTP: %w", err, c.HTTPErr)
	}
	if err := json.Unmarshal(answer.Bytes(), result); err != nil {
		return fmt.Errorf("OpenCode's answer to %s cannot be read: %w", path, err)
	}
	return nil
}

// Close stops the service if Connect started it, even when ctx is cancelled.
func (c *Connection) Close(ctx context.Context) error {
	if c.HTTP != nil {
		c.HTTP.http.CloseIdleConnections()
	}
	if !c.Started {
		return nil
	}
	c.Started = false
	_, err := c.CLI.line(context.WithoutCancel(ctx), "service", "stop")
	return err
}
