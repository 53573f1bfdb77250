package plugin

import (
	"os"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func change(t *testing.T, home string, changes []Change, err error) {
	t.Helper()
	if err == nil {
		err = Apply(home, changes)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func patchSeeds() map[string]string {
	return map[string]string{ // Before the install, and after the removal if that differs.
		"": "",
		"# mine\n\n- id: a   # why\n  config:\n    root: !!js dshHomePath('x')\n\n# the end\n": "",
		"\uFEFF- id: a\r\n  disabled: true\r\n":                                                "",
		"---\n  - id: a\n  -\n    id: b\n":                                                     "",
		"# nothing yet\n[]\n":                                                                  "",
		"\uFEFF[]\r\n":                                                                         "\uFEFF\r\n[]\n",
		"[] # nothing yet\n":                                                                   "# nothing yet\n[]\n",
		"- id: a":                                                                              "- id: a\n",
	}
}

func TestInstallAndRemovalKeepTheUsersText(t *testing.T) {
	for before, after := range patchSeeds() {
		home := t.TempDir()
		if err := os.WriteFile(patchPath(home), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		config := Defaults()
		for _, config.TitlePrefix = range []string{"a: #\n'", "", "{{ !!js x }} "} {
			changes, err := PlanInstall(home, config)
			change(t, home, changes, err)
			if got, err := CurrentConfig(home); err != nil || got != config {
				t.Errorf("%q: the config is %+v (%v)", before, got, err)
			}
		}
		if changes, err := PlanInstall(home, config); err != nil || len(changes) > 0 {
			t.Errorf("%q: installing again gives %v, %v", before, changes, err)
		}
		if info, _ := os.Stat(patchPath(home)); info.Mode() != 0o600 {
			t.Errorf("%q: the mode is %v", before, info.Mode())
		}

		changes, err := PlanRemoval(home)
		change(t, home, changes, err)
		if after == "" {
			after = before
		}
		if got, _ := read(patchPath(home)); got != after {
			t.Errorf("%q became %q, want %q", before, got, after)
		}
	}
}

func TestRemovalFromTheMiddle(t *testing.T) {
	const head, tail = "- id: a\n", "\n# about b\n- id: b\n"
	p, err := parsePatch(head + "- insert:\n    # lore\n    - id: " + entryID + "\n" + tail)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := p.without(); got != head+tail {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAPatchThatCannotBeEditedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"id: a":          "not a list",
		"# old\r- id: a": "line ends",
		"- id: [":        "repair it first",
		`[{"id": "a"}]`:  "in brackets",
		"\xff\xfe-\x00":  "not UTF-8",
		"- id: a\n...\n": "one plain list",
		"- insert: [{id: a}, {id: " + entryID + "}]": "move it to its own",
	} {
		p, err := parsePatch(text)
		if err == nil {
			_, err = p.with(entry{ID: entryID})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// An edit is either refused, or leaves a list with exactly one item more or less.
func FuzzPatch(f *testing.F) {
	for text := range patchSeeds() {
		f.Add(text)
	}
	count := func(text string) int {
		var items []yaml.Node
		if yaml.Unmarshal([]byte(text), &items) != nil {
			return -1
		}
		return len(items)
	}
	f.Fuzz(func(t *testing.T, text string) {
		before, err := parsePatch(text)
		if err != nil {
			return
		}
		installed, err := before.with(entry{ID: entryID})
		if err != nil {
			return
		}
		after, err := parsePatch(installed)
		if err != nil || count(installed) != before.others()+1 {
			t.Fatalf("%q became %q (%v)", text, installed, err)
		}
		if removed, err := after.without(); err == nil && count(removed) != before.others() {
			t.Fatalf("%q became %q, and then %q", text, installed, removed)
		}
	})
}
