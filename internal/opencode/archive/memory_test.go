//go:build linux

package archive

import (
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/testkit/livetest"
)

// noise writes base64 that does not compress, as the images in a transcript do not.
func noise(w io.Writer, size int64) error {
	encoder := base64.NewEncoder(base64.StdEncoding, w)
	_, err := io.CopyN(encoder, rand.NewChaCha8([32]byte{}), size/4*3)
	return err
}

// BenchmarkGigabyte reports the peak memory of the lore command on 1.4 GiB, which packs to over 1 GB: one file of
// 400 MiB, one session of 400 MiB and 100 of 6 MiB, from a mock service. The baseline is GNU tar with gzip, on the same
// members. Run it with -benchtime 1x.
func BenchmarkGigabyte(b *testing.B) {
	lore := livetest.Lore(b)
	source, from := withMock(b, newMachine(b))
	target, to := withMock(b, newMachine(b))
	big := filepath.Join(source.ConfigDir, "skills", "big", "data.txt")
	livetest.WriteFile(b, big, "")
	if err := host.Replace(big, 0o644, func(w io.Writer) error { return noise(w, 400<<20) }); err != nil {
		b.Fatal(err)
	}
	livetest.WriteFile(b, filepath.Join(from.dir, "auth"), `[{"id":"c","value":{"key":"FAKE"}}]`)
	for n := range 101 {
		from.add(fmt.Sprint("s", n), "", source.Env.Home)
	}
	from.override = func(w http.ResponseWriter, r *http.Request) bool {
		id, ok := strings.CutSuffix(strings.TrimPrefix(r.URL.Path, "/api/experimental/session/"), "/export")
		if ok {
			fmt.Fprintf(w, `{"data":{"info":{"id":%q},"messages":[{"id":"m","text":"`, id)
			_ = noise(w, map[bool]int64{true: 400 << 20, false: 6 << 20}[id == "s0"])
			fmt.Fprint(w, `"}]}}`)
		}
		return ok
	}
	to.override = func(_ http.ResponseWriter, r *http.Request) bool {
		_, _ = io.Copy(io.Discard, r.Body)
		return r.Method == http.MethodPost
	}
	file, scratch := filepath.Join(source.Env.Dir, "big.ocm"), target.Env.Dir
	measure := func(name string, env host.Env, program string, args ...string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				cmd := env.With("OPENCODE_PORTABLE_PASSPHRASE="+testPassphrase).Command(b.Context(), program, args...)
				if output, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, output)
				}
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
				b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
				b.ReportMetric(float64(must(os.Stat(file))(b).Size())/1e9, "archive-GB")
			}
		})
	}
	measure("export/lore", source.Env, lore, "archive", "export", "--tiers", "config,sessions", "--out", file)
	measure("import/lore", target.Env, lore, "archive", "import", file, "--apply")
	measure("import/baseline", target.Env, "tar", "-xzf", file, "-C", scratch)
	measure("export/baseline", target.Env, "tar", "-I", "gzip -1", "-cf", file, "-C", scratch, ".")
	measure("export/lore-encrypted", source.Env, lore, "archive",
		"export", "--tiers", "config,sessions,credentials", "--out", file)
	measure("import/lore-encrypted", target.Env, lore, "archive", "import", file, "--apply")
}
