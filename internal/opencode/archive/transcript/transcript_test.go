package transcript

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// FuzzUnwrap checks the stream against json.Indent, fed one byte at a time.
func FuzzUnwrap(f *testing.F) {
	f.Add(`{"info":{"id":"a\"\\","n":[]},"messages":[{"x":{},"y":[1, null,{"z":"}, ["}]}]}`)
	f.Add(`{}`)
	f.Fuzz(func(t *testing.T, value string) {
		var got, want bytes.Buffer
		u := newUnwrapper(&got)
		_, err := io.Copy(u, iotest.OneByteReader(strings.NewReader(`{ "data": `+value+`,"more":1}`)))
		value = strings.TrimSpace(value)
		if !strings.HasPrefix(value, "{") || json.Indent(&want, []byte(value), "", "  ") != nil {
			return
		}
		if err != nil || u.finish() != nil || got.String() != want.String()+"\n" {
			t.Fatalf("got %q, %v; want %q", &got, err, &want)
		}
	})
}

func TestAnAnswerThatIsCutShortFails(t *testing.T) {
	u := newUnwrapper(io.Discard)
	if _, err := io.WriteString(u, `{"data":{"info":{}`); err != nil || u.finish() == nil {
		t.Errorf("the write gave %v, and finish no error", err)
	}
}

func TestMessageIDs(t *testing.T) {
	ids, err := MessageIDs(
		strings.NewReader(`{"info":{"messages":1},"messages":[{"id":"a","content":[{"id":"x"}]},{"id":"b"}]}`))
	if err != nil || !slices.Equal(ids, []string{"a", "b"}) {
		t.Errorf("got %v, %v", ids, err)
	}
	for _, bad := range []string{``, `[]`, `{}`, `{"messages":[{"id":"a"}`, `{"messages":[{"info":{},"parts":[]}]}`} {
		if _, err := MessageIDs(strings.NewReader(bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
