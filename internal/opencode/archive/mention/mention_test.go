package mention

import (
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/script"
)

func spell(found []Mention) string {
	var words []string
	for _, m := range found {
		words = append(words, map[Base]string{Config: "CONFIG/", Home: "~/"}[m.Base]+m.Path)
	}
	return strings.Join(words, " ")
}

func TestInText(t *testing.T) {
	for text, want := range map[string]string{
		"Read `~/.config/opencode/docs/go.md`, then **rules/a.md**.": "CONFIG/docs/go.md rules/a.md",
		"See [style](../guides/style.md#tabs) and @notes.md!":        "../guides/style.md notes.md",
		"Load knowledge/*.md and templates/<name>/plan.md":           "knowledge/ templates/",
		`bash "${XDG_CONFIG_HOME:-$HOME/.config}/opencode/bin/x.sh"`: "CONFIG/bin/x.sh",
		`type %USERPROFILE%\.config\opencode\docs\a.md`:              "CONFIG/docs/a.md",
		"$HOME/a {env:HOME}/b --in=/etc/c $DIR/d.sh {file:./e.md}":   "~/a ~/b /etc/c d.sh ./e.md",
		"Plain words... and https://example.test/docs in ~/ or ./":   "",
	} {
		if got := spell(InText(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestInScript(t *testing.T) {
	source := script.Parse("import x from './x.js' // docs/a.md\n" +
		"read(join(dir, 'sounds', 'notify.yaml'), `${home}/.config/opencode/p.json`, 'two words')")
	if got, want := spell(InScript(source)), "sounds notify.yaml CONFIG/p.json"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatARuleNamesIsNoMention(t *testing.T) {
	doc, err := jsonc.Parse([]byte(`{"permissions": [{"resource": "~/.ssh/*"}], "shell": "~/bin/sh"}`))
	if got := spell(InSettings(doc.Root)); err != nil || got != "~/bin/sh" {
		t.Errorf("got %s, %v", got, err)
	}
}
