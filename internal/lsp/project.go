package lsp

import (
	"context"
	"maps"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/guidance/check"
)

const (
	// typingPause is how long the text must rest before it is checked.
	typingPause = 100 * time.Millisecond
	// diskPause is the time between two looks at the disk. Not every editor tells of changes there.
	diskPause = 2 * time.Second
)

// A project checks one project again whenever it changes, and publishes the result.
type project struct {
	server *Server
	root   string
	wake   chan struct{}

	mutex       sync.Mutex // Guards the next group.
	buffers     map[string]buffer
	diskChanged bool
	abandon     context.CancelFunc // Ends the check that is under way.
	settled     chan struct{}      // Closed once latest is of the present text.
	latest      *analysis          // Nil if the project cannot be read.

	// Only work uses these.
	cache     *check.Cache
	disk      diskState
	published map[uri.URI]string // What each file's diagnostics are, as JSON.
	complaint string             // The last failure that the user was told of.
}

func newProject(s *Server, root string) *project {
	return &project{
		server: s, root: root, wake: make(chan struct{}, 1), buffers: map[string]buffer{}, diskChanged: true,
		abandon: func() {}, settled: make(chan struct{}),
	}
}

// change runs edit under the lock, and drops the work that it has put out of date.
func (p *project) change(edit func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	edit()
	p.abandon()
	select {
	case <-p.settled:
		p.settled = make(chan struct{})
	default:
	}
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// current waits for the analysis of the present text. It returns nil if there is none.
func (p *project) current(ctx context.Context) *analysis {
	p.mutex.Lock()
	settled := p.settled
	p.mutex.Unlock()
	select {
	case <-settled:
	case <-ctx.Done():
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.latest
}

func (p *project) work(ctx context.Context) {
	looks := time.NewTicker(diskPause)
	defer looks.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-looks.C:
			if p.disk.hasChanged() {
				p.change(func() { p.diskChanged = true })
			}
		case <-p.wake:
			time.Sleep(typingPause)
			if len(p.wake) == 0 {
				p.checkOnce(ctx)
			}
		}
	}
}

func (p *project) checkOnce(ctx context.Context) {
	run, abandon := host.Stoppable(ctx)
	defer abandon()
	p.mutex.Lock()
	buffers, diskChanged := maps.Clone(p.buffers), p.diskChanged
	p.abandon, p.diskChanged = abandon, false
	p.mutex.Unlock()
	if diskChanged {
		p.cache, p.disk = check.NewCache(ctx), diskState{since: time.Now()}
	}

	a, err := analyse(run, p.server, p.root, buffers, p.cache)
	err = host.WhyStopped(run, err)
	p.mutex.Lock()
	isCurrent := len(p.wake) == 0 && ctx.Err() == nil
	if isCurrent {
		p.latest = a
		close(p.settled)
	}
	p.mutex.Unlock()
	if !isCurrent {
		return
	}
	p.disk.watch(p.root, a, p.cache)
	if p.complain(ctx, err); err == nil {
		p.publish(ctx, a)
	}
}

// complain tells the user why the project cannot be checked, once for each cause.
func (p *project) complain(ctx context.Context, err error) {
	complaint := ""
	if err != nil {
		complaint = "lore: " + err.Error()
	}
	if complaint != "" && complaint != p.complaint {
		p.server.notify(ctx, protocol.MethodWindowShowMessage,
			&protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: complaint})
	}
	p.complaint = complaint
}
