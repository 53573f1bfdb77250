package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	xterm "golang.org/x/term"

	"github.com/lore/lore/internal/base/host"
)

const passphraseVariable = "OPENCODE_PORTABLE_PASSPHRASE"

// readPassphrase tries the file, the variable and the prompt, and returns "" if there is none of them.
func readPassphrase(ctx context.Context, a *app, file string, confirm bool) (string, error) {
	if file != "" {
		return passphraseFromFile(ctx, a, a.env.Abs(file))
	}
	stdin, ok := a.stdin.(*os.File)
	if given := a.env.Get(passphraseVariable); given != "" || !ok || !xterm.IsTerminal(int(stdin.Fd())) {
		return given, nil
	}
	passphrase, err := promptHidden(ctx, a, int(stdin.Fd()), "Passphrase: ")
	if err != nil || !confirm || passphrase == "" {
		return passphrase, err
	}
	again, err := promptHidden(ctx, a, int(stdin.Fd()), "Once more: ")
	if err == nil && again != passphrase {
		err = errors.New("the two passphrases differ")
	}
	return passphrase, err
}

// passphraseFromFile also takes a pipe, as from --passphrase-file <(pass show lore).
func passphraseFromFile(ctx context.Context, a *app, path string) (string, error) {
	const limit = 64 << 10
	info, err := os.Stat(path)
	if err != nil {
		return "", fmt.Errorf("--passphrase-file: %w", err)
	}
	read := func() ([]byte, error) { return host.ReadFile(path, limit) }
	if info.Mode()&os.ModeNamedPipe != 0 && strings.HasPrefix(path, "/dev/") {
		read = func() ([]byte, error) {
			pipe, err := os.Open(path)
			if err != nil {
				return nil, err
			}
			defer pipe.Close()
			return io.ReadAll(io.LimitReader(pipe, limit))
		}
	}
	data, err := untilDone(ctx, read)
	if err != nil {
		return "", fmt.Errorf("--passphrase-file: %w", err)
	}
	if info.Mode().IsRegular() && info.Mode().Perm()&0o044 != 0 && runtime.GOOS != "windows" {
		a.warnf("others can read %s; run chmod 600 on it", path)
	}
	passphrase := strings.TrimRight(string(host.Decode(data)), "\r\n")
	if passphrase == "" {
		return "", fmt.Errorf("--passphrase-file: %s is empty", path)
	}
	return passphrase, nil
}

func promptHidden(ctx context.Context, a *app, fd int, prompt string) (string, error) {
	state, err := xterm.GetState(fd)
	if err != nil {
		return "", err
	}
	a.stderr.Printf("%s", prompt)
	typed, err := untilDone(ctx, func() ([]byte, error) { return xterm.ReadPassword(fd) })
	a.stderr.Printf("\n")
	return string(typed), errors.Join(err, xterm.Restore(fd, state)) // After Ctrl-C, echo would stay off.
}

// untilDone lets Ctrl-C end the wait for a read that cannot be cancelled.
func untilDone(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
