package bridge

import (
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/lore/lore/internal/base/host"
)

// StateDir returns the folder in DSH's home that holds lore's ledger and the plugin's socket.
func StateDir(home string) string { return filepath.Join(home, "lore") }

// Sockets returns the address of the plugin in each DSH that is running on a home.
func Sockets(ctx context.Context, home string) (addresses []string) {
	entries, _ := os.ReadDir(StateDir(home)) // Without the folder, there is no socket.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".sock" {
			continue
		}
		address := filepath.Join(StateDir(home), entry.Name())
		if named, err := host.ReadFile(address, 4096); err == nil { // On Windows, or where the path is too long.
			address = string(named)
		}
		if conn, err := dial(ctx, address); err == nil { // A DSH that was killed leaves a dead one.
			conn.Close()
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func dial(ctx context.Context, address string) (io.ReadWriteCloser, error) {
	if strings.HasPrefix(address, `\\.\pipe\`) {
		return os.OpenFile(address, os.O_RDWR, 0)
	}
	return new(net.Dialer).DialContext(ctx, "unix", address)
}
