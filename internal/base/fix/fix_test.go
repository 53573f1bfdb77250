package fix

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/lore/lore/internal/base/report"
)

func TestAnEditKeepsEveryOtherByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	letters := []rune("ab é潮😀\t\u200b")
	for range 2000 {
		end := []string{"\n", "\r\n", "\r"}[random.IntN(3)]
		var before, after []string
		var edits []report.Edit
		for number := range 2 + random.IntN(4) {
			line := make([]rune, random.IntN(8))
			for i := range line {
				line[i] = letters[random.IntN(len(letters))]
			}
			from := random.IntN(len(line) + 1)
			to, text := from+random.IntN(len(line)-from+1), []string{"", "x", "新\nline"}[random.IntN(3)]
			edits = append(edits,
				report.Edit{Line: number + 1, Column: from + 1, EndLine: number + 1, EndColumn: to + 1, New: text})
			before = append(before, string(line))
			after = append(after, string(line[:from])+strings.ReplaceAll(text, "\n", end)+string(line[to:]))
		}
		slices.Reverse(edits)
		encoder := encodings[random.IntN(len(encodings))].NewEncoder()
		saved, _ := encoder.Bytes([]byte(strings.Join(before, end)))
		want, _ := encoder.Bytes([]byte(strings.Join(after, end)))
		if got, err := Edit(saved, edits); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%q with %v: got %q and %v, want %q", saved, edits, got, err, want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add([]byte("a\r\nb"), 2, 1, 2, 2)
	f.Add([]byte("\xff\xfea\x00"), 1, 2, 1, 2)
	f.Add([]byte("caf\xe9"), 1, 1, 0, -3)
	f.Fuzz(func(t *testing.T, data []byte, line, column, endLine, endColumn int) {
		edit := report.Edit{Line: line, Column: column, EndLine: endLine, EndColumn: endColumn}
		got, err := Edit(data, []report.Edit{edit})
		if err == nil && (len(got) > len(data) || line == endLine && column == endColumn && !bytes.Equal(got, data)) {
			t.Errorf("deleting %v from %q gave %q", edit, data, got)
		}
	})
}

func TestApplyLeavesWhatItCannotEditSafely(t *testing.T) {
	root := t.TempDir()
	read := map[string][]byte{"kept.md": []byte("a"), "edited.md": []byte("a"), "latin.md": []byte("a\xe9")}
	onDisk := map[string]string{"kept.md": "a", "edited.md": "b", "latin.md": "a\xe9", "made.md": "b"}
	var findings []report.Finding
	for name, text := range onDisk {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"kept.md", "edited.md", "latin.md", "made.md", "../out.md"} {
		edit := report.Edit{Path: name, Line: 1, Column: 1, EndLine: 1, EndColumn: 1, New: "x"}
		findings = append(findings, report.Finding{Fix: &report.Fix{Edits: []report.Edit{edit}}})
	}
	plan := NewPlan(root)
	plan.Add(findings, func(name string) []byte { return read[name] })
	plan.Apply()

	onDisk["kept.md"] = "xa"
	for name, want := range onDisk {
		if got, _ := os.ReadFile(filepath.Join(root, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	for name, want := range map[string]error{
		"kept.md": nil, "edited.md": errChanged, "made.md": errChanged, "latin.md": errBadText, "../out.md": errOutside,
	} {
		if !errors.Is(plan.Refused[name], want) {
			t.Errorf("%s: %v, want %v", name, plan.Refused[name], want)
		}
	}
}
