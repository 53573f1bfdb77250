package repository

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"

	"github.com/lore/lore/internal/base/host"
)

var errNoObject = errors.New("git does not have its content")

// Objects reads a repository's objects as they are stored, with no filter. It is safe for concurrent use.
type Objects struct {
	cancel          context.CancelFunc
	patience        time.Duration
	mutex           sync.Mutex
	sizes, contents catFile
}

// OpenObjects returns the objects of the checkout that holds root. Git starts at the first question.
func OpenObjects(ctx context.Context, env host.Env, root string) *Objects {
	ctx, cancel := context.WithCancel(ctx)
	env.Dir = root
	in := func(mode string) catFile {
		return catFile{prepare: func() *exec.Cmd { return command(ctx, env, "cat-file", mode+"=%(objectsize)") }}
	}
	return &Objects{
		cancel: cancel, patience: env.Patience(patience), sizes: in("--batch-check"), contents: in("--batch"),
	}
}

// Size returns the number of bytes in an object.
func (o *Objects) Size(id string) (int64, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	defer time.AfterFunc(o.patience, o.cancel).Stop()
	return o.sizes.ask(id)
}

// Read returns an object's content.
func (o *Objects) Read(id string) ([]byte, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	defer time.AfterFunc(o.patience, o.cancel).Stop()
	size, err := o.contents.ask(id)
	if err != nil {
		return nil, err
	}
	data := make([]byte, size+1) // A line break follows.
	if _, err := io.ReadFull(o.contents.answers, data); err != nil {
		o.contents.stop()
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	return data[:size], nil
}

// Close stops git. Later questions fail.
func (o *Objects) Close() {
	o.cancel()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.sizes.stop()
	o.contents.stop()
}

// A catFile is a "git cat-file" that answers one line at a time.
type catFile struct {
	prepare   func() *exec.Cmd
	running   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

// ask names an object, and reads the first line of the answer, which is its size.
func (c *catFile) ask(id string) (size int64, err error) {
	if c.running == nil {
		if err := c.start(); err != nil {
			return 0, err
		}
	}
	_, _ = fmt.Fprintln(c.questions, id) // If git has ended, the answer is missing too.
	line, err := c.answers.ReadString('\n')
	if err != nil {
		c.stop() // Some versions end at an object that a partial clone lacks. The next question starts git again.
	}
	if _, err := fmt.Sscanf(line, "%d\n", &size); err != nil {
		return 0, errNoObject
	}
	return size, nil
}

func (c *catFile) start() error {
	cmd := c.prepare()
	questions, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.running, c.questions, c.answers = cmd, questions, bufio.NewReader(answers)
	return nil
}

func (c *catFile) stop() {
	if c.running != nil {
		_ = c.questions.Close()
		_ = c.running.Wait() // Every answer was checked as it came.
		c.running = nil
	}
}
