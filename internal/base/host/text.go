package host

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile is [Files.ReadFile] on the disk.
func ReadFile(path string, limit int64) ([]byte, error) { return Files{}.ReadFile(path, limit) }

// Decode turns UTF-8, or UTF-16 with a byte order mark, into UTF-8 without one. Bytes that are not valid become
// U+FFFD, so the result must never be written back over the source.
func Decode(data []byte) []byte {
	if utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte("\uFEFF"))
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // These decoders cannot fail.
	return text
}

// Lines splits a text at each LF, CRLF or lone CR. A text that ends with one has an empty last line.
func Lines(text []byte) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
}

// Size formats a number of bytes in binary units, such as "2 MiB".
func Size(bytes int64) string {
	size, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	if size >= 10 || size == float64(int(size)) {
		return fmt.Sprintf("%.0f %s", size, units[0])
	}
	return fmt.Sprintf("%.1f %s", size, units[0])
}
