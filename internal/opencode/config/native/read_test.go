package native

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/lore/lore/internal/opencode/config"
)

// The cases were recorded from OpenCode 2.2.5.
func TestReadAgreesWithRecordedCases(t *testing.T) {
	data, err := os.ReadFile("../../../../fixtures/upgrade/convert-cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name, V1 string
		V2       any
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		reported, _ := json.Marshal(c.V2)
		for _, text := range []string{c.V1, string(reported)} {
			doc, err := config.Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := Read(doc.Root); !reflect.DeepEqual(got.Value(), c.V2) {
				read, _ := json.Marshal(got.Value())
				t.Errorf("%s:\n got %s\nwant %s", c.Name, read, reported)
			}
			if string(doc.Bytes()) != text {
				t.Errorf("%s: reading changed the document", c.Name)
			}
		}
	}
}
