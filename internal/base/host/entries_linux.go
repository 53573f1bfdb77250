package host

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// eachEntry visits a folder's entries in no order, with the type bits of each. It reads the kernel's records itself,
// because what os.ReadDir allocates and sorts for each file would be much of the cost of a scan.
func eachEntry(dir string, visit func(name string, kind fs.FileMode)) error {
	const lengthAt, typeAt, nameAt = 16, 18, 19 // In a linux_dirent64.
	fd, err := retry(func() (int, error) {
		return syscall.Open(dir, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return err
	}
	defer syscall.Close(fd)
	var buffer [4096]byte
	for {
		n, err := retry(func() (int, error) { return syscall.ReadDirent(fd, buffer[:]) })
		if n <= 0 {
			return err
		}
		records := string(buffer[:n])
		for at := 0; at < n; at += int(binary.NativeEndian.Uint16(buffer[at+lengthAt:])) {
			if name, _, _ := strings.Cut(records[at+nameAt:], "\x00"); name != "." && name != ".." {
				visit(name, kindOf(dir, name, records[at+typeAt]))
			}
		}
	}
}

func kindOf(dir, name string, recorded byte) fs.FileMode {
	switch recorded {
	case syscall.DT_REG:
		return 0
	case syscall.DT_DIR:
		return fs.ModeDir
	}
	if info, err := os.Lstat(dir + "/" + name); err == nil { // Some file systems record no type.
		return info.Mode().Type()
	}
	return fs.ModeIrregular
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
