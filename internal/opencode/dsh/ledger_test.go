package dsh_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/lore/lore/internal/opencode/dsh"
)

func TestEveryLedgerFormatOpensWhole(t *testing.T) {
	paths, _ := filepath.Glob("../../../fixtures/formats/ledger-*.json")
	if len(paths) == 0 {
		t.Fatal("there is no ledger to open")
	}
	for _, path := range paths {
		stored, err := os.ReadFile(path)
		must(t, err)
		home := t.TempDir()
		must(t, os.MkdirAll(filepath.Dir(dsh.LedgerPath(home)), 0o700))
		must(t, os.WriteFile(dsh.LedgerPath(home), stored, 0o600))
		ledger, err := dsh.LoadLedger(home)
		must(t, err)
		loaded, err := json.Marshal(ledger)
		must(t, err)

		var got, want any
		must(t, json.Unmarshal(loaded, &got))
		must(t, json.Unmarshal(stored, &want))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s opens as %s", path, loaded)
		}
	}
}
