package ocm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

type entry struct {
	name, body string
	kind       byte  // A regular file if zero.
	claims     int64 // A size for the header, with no content behind it.
}

func manifestOf(entries ...entry) entry {
	m := Manifest{FormatVersion: 1}
	for _, e := range entries {
		m.Files = append(m.Files, File{
			e.name, "config", fmt.Sprintf("%x", sha256.Sum256([]byte(e.body))), int64(len(e.body)) + e.claims,
		})
	}
	data, _ := json.Marshal(m)
	return entry{name: manifestName, body: string(data)}
}

func tarOf(entries ...entry) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, e := range entries {
		header := &tar.Header{
			Name: e.name, Typeflag: max(e.kind, tar.TypeReg), Size: int64(len(e.body)) + e.claims, Mode: 0o644,
		}
		if err := w.WriteHeader(header); err != nil {
			panic(err)
		}
		io.WriteString(w, e.body) //nolint:errcheck // A buffer takes it.
	}
	w.Close()
	return out.Bytes()
}

func zipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	w.Write(data) //nolint:errcheck // A buffer takes it.
	w.Close()
	return out.Bytes()
}

func raw(entries ...entry) []byte { return zipped(tarOf(entries...)) }

func sound(entries ...entry) []byte {
	return raw(append([]entry{manifestOf(entries...)}, entries...)...)
}

func vault(logN uint8, r, p uint32) entry {
	header := vaultHeader{Magic: [7]byte([]byte(vaultMagic)), Version: 1, LogN: logN, R: r, P: p}
	return entry{name: VaultName, body: string(header.bytes()) + strings.Repeat("x", 32)}
}

func everything() ReadOptions {
	return ReadOptions{Limits: Limits{Members: 10, Bytes: 8 << 30}, Keep: func(string) bool { return true }}
}

func TestBadInputIsRefusedByItsCause(t *testing.T) {
	a := entry{name: "config/a", body: "alpha"}
	good := sound(a)
	flipped := slices.Clone(good)
	flipped[len(flipped)-6]++
	var many []entry
	for n := range 11 {
		many = append(many, entry{name: fmt.Sprint("config/", n)})
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":               {nil, "it is empty"},
		"text":                {[]byte("plain text, and more of it"), "not gzip"},
		"no tar":              {zipped(bytes.Repeat([]byte("text"), 300)), "tar header"},
		"no manifest":         {raw(a), "no manifest.json"},
		"cut":                 {good[:len(good)/2], "truncated"},
		"cut in the trailer":  {good[:len(good)-3], "truncated"},
		"gzip checksum":       {flipped, "altered"},
		"other content":       {raw(manifestOf(a), entry{name: a.name, body: "omega"}), "config/a was altered"},
		"other size":          {raw(manifestOf(a), entry{name: a.name, claims: 1 << 30}), "config/a was altered"},
		"missing member":      {raw(manifestOf(a)), "missing from the archive"},
		"newer format":        {raw(entry{name: manifestName, body: `{"formatVersion":2,"files":{}}`}), "update lore"},
		"bad manifest":        {raw(entry{name: manifestName, body: `{`}), "manifest is damaged"},
		"dot dot":             {sound(entry{name: "config/../../x"}), "leaves its folder"},
		"absolute, unlisted":  {raw(manifestOf(), entry{name: "/x"}), "leaves its folder"},
		"drive":               {sound(entry{name: "C:/x"}), "leaves its folder"},
		"backslash":           {sound(entry{name: `config\..\x`}), "backslash"},
		"symbolic link":       {raw(manifestOf(), entry{name: "config/l", kind: tar.TypeSymlink}), "is a link"},
		"hard link":           {raw(manifestOf(), entry{name: "config/l", kind: tar.TypeLink}), "is a link"},
		"pipe":                {raw(manifestOf(), entry{name: "config/p", kind: tar.TypeFifo}), "not a regular file"},
		"service.json":        {sound(entry{name: "state/Service.json."}), "OpenCode's service"},
		"duplicate":           {raw(manifestOf(a), a, a), "duplicate member"},
		"duplicate manifest":  {raw(manifestOf(), manifestOf()), "duplicate member"},
		"duplicate entry":     {raw(manifestOf(a, a), a), "duplicate entry"},
		"file and folder":     {sound(a, entry{name: "config/a/b"}), "both a file and a folder"},
		"bomb, declared":      {sound(entry{name: "config/big", claims: 9 << 30}), "limit of 8 GiB"},
		"bomb, before":        {raw(entry{name: "config/big", claims: 9 << 30}), "limit of 8 GiB"},
		"bomb, unlisted":      {raw(manifestOf(), entry{name: "big", claims: 1 << 30}), "unpacking bomb"},
		"bomb, after the end": {zipped(append(tarOf(manifestOf()), make([]byte, maxStray+1)...)), "unpacking bomb"},
		"bomb of members":     {sound(many...), "limit of 10 members"},
		"scrypt memory":       {sound(vault(22, 32, 1)), "outsized scrypt"},
		"scrypt time":         {sound(vault(17, 8, 16)), "outsized scrypt"},
		"scrypt overflow":     {sound(vault(255, 8, 1)), "outsized scrypt"},
		"short vault":         {sound(entry{name: VaultName, body: vaultMagic}), "secrets.enc is damaged"},
	} {
		if _, err := read(bytes.NewReader(c.data), everything()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestARepackedArchiveOpens(t *testing.T) {
	a := entry{name: "config/a", body: "alpha"}
	data := raw(entry{name: "./config/", kind: tar.TypeDir},
		entry{name: "./config/a", body: a.body}, entry{name: "._a"}, manifestOf(a))
	archive, err := read(bytes.NewReader(data), everything())
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	_, usable := archive.Member("._a")
	if usable || len(archive.Tier("config")) != 1 || !slices.Equal(archive.Unlisted, []string{"._a"}) {
		t.Errorf("members %v, unlisted %v", archive.Tier("config"), archive.Unlisted)
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	path, name := filepath.Join(t.TempDir(), "a.ocm"), "config/"+strings.Repeat("é", 120)+".sh"
	w, err := Create(path, DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	sealed, err := Seal(Secrets{Config: map[string]string{"A": "FAKE"}}, "ﬁne passphrase")
	if err != nil {
		t.Fatal(err)
	}
	add := func(name string, data []byte, failure error) {
		_, err := w.Add("config", name, 0o755, func(out io.Writer) error {
			_, err := out.Write(data)
			return errors.Join(err, failure)
		})
		if !errors.Is(err, failure) {
			t.Fatal(err)
		}
	}
	add("config/failed", make([]byte, 100<<10), io.ErrClosedPipe)
	add(name, []byte("echo"), nil)
	add(VaultName, sealed, nil)
	if err := w.Commit(t.Context(), time.Now(), nil); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the mode is %v", info.Mode())
	}
	archive, err := Open(t.Context(), path, everything())
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	members := archive.Tier("config")
	data, _ := members[0].Bytes(10)
	if len(members) != 2 || members[0].Path != name || members[0].Mode != 0o755 || string(data) != "echo" {
		t.Errorf("got %v", members)
	}
	// The ligature and the two letters are one passphrase after NFKC.
	secrets, err := Unseal(members[1], "fine passphrase")
	if err != nil || secrets.Config["A"] != "FAKE" || secrets.Auth == nil || secrets.MCP == nil {
		t.Errorf("got %+v, %v", secrets, err)
	}
}

func FuzzRead(f *testing.F) {
	a := entry{name: "config/a", body: "alpha"}
	f.Add(tarOf(manifestOf(a, vault(17, 8, 1)), a, vault(17, 8, 1)))
	f.Add(tarOf(a, manifestOf(a)))
	f.Fuzz(func(t *testing.T, data []byte) {
		options := everything()
		options.Limits.Bytes = 1 << 20
		archive, err := read(bytes.NewReader(zipped(data)), options)
		if err != nil {
			return
		}
		defer archive.Close()
		for _, member := range archive.Tier("config") {
			content, err := member.Bytes(1 << 20)
			if err != nil || !filepath.IsLocal(member.Path) ||
				fmt.Sprintf("%x", sha256.Sum256(content)) != member.SHA256 {
				t.Fatalf("accepted %v: %v", member, err)
			}
		}
	})
}
