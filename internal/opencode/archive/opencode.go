package archive

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/service"
)

// openCode reaches the installed OpenCode when a tier first needs it.
type openCode struct {
	env host.Env

	looked  bool
	usable  bool // OpenCode 2 is installed.
	cli     service.CLI
	version string // Empty if there is none.
	err     error  // Why it cannot serve.
	conn    *service.Connection
}

// find returns a skipError unless OpenCode 2 is installed.
func (o *openCode) find(ctx context.Context) error {
	if o.looked {
		return o.err
	}
	o.looked = true
	major := 0
	cli, err := service.Find(o.env)
	if o.cli = cli; err == nil {
		o.version, major, err = cli.Version(ctx)
	}
	if err == nil && major < 2 {
		err = fmt.Errorf("the installed one is %s; upgrade it, or set OPENCODE_BIN", o.version)
	}
	if o.usable = err == nil; !o.usable {
		o.err = skipError{fmt.Errorf("needs OpenCode 2, but %w", err)}
	}
	return o.err
}

func (o *openCode) connect(ctx context.Context) (*service.Connection, error) {
	if o.find(ctx) == nil && o.conn == nil {
		conn, err := o.cli.Connect(ctx)
		if o.conn = conn; err != nil {
			o.err = skipError{fmt.Errorf("needs OpenCode's service, but %w", err)}
		}
	}
	return o.conn, o.err
}

// unused reports whether OpenCode has no database here yet, and so no session, credential or permission.
func (o *openCode) unused(ctx context.Context) bool {
	entries, _ := os.ReadDir(config.Locate(o.env).Data) // A folder that is not there holds none.
	stored := slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.HasSuffix(entry.Name(), ".db")
	})
	return !stored && o.env.Get("OPENCODE_DB") == "" && !service.Probe(ctx, o.env).Registered
}

// close stops the service if lore started it, and returns a warning if that fails.
func (o *openCode) close(ctx context.Context) (warnings []string) {
	if o.conn == nil {
		return nil
	}
	if err := o.conn.Close(ctx); err != nil {
		return []string{fmt.Sprintf("The service that lore started is still running: %v.", err)}
	}
	return nil
}

// A knownProject is an entry of OpenCode's list of projects.
type knownProject struct{ ID, Canonical string }

func listProjects(ctx context.Context, conn *service.Connection) (all []knownProject, err error) {
	for _, path := range []string{"/api/project", "/api/project?archived=true"} {
		var projects []knownProject
		if err := conn.Get(ctx, path, &projects); err != nil {
			return nil, skipError{fmt.Errorf("listing OpenCode's projects: %w", err)}
		}
		for _, project := range projects {
			if !slices.Contains(all, project) {
				all = append(all, project)
			}
		}
	}
	return all, nil
}
