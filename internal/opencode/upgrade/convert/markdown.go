package convert

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
)

func (p *Plan) markdown(found *notes) error {
	matter, err := config.ParseFrontMatter([]byte(p.Before))
	if err == nil && matter.BareCR {
		p.After, p.Revives = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(p.Before), true
		found.addf(1, "The lines end in a carriage return alone, so OpenCode reads neither the settings "+
			"nor the prompt. They get line feeds, and with that the settings take effect.")
		matter, err = config.ParseFrontMatter([]byte(p.After))
	}
	if err != nil {
		return fmt.Errorf("%w; fix the front matter first", err)
	}
	if isCommand(p.Path) {
		found.addf(1, "v2 reads a Markdown command in v1's syntax as it is.")
		found.addLosses(native.ReadCommand(matter.Root))
		return nil
	}
	want, losses := native.ReadAgent(matter.Root)
	found.addLosses(losses)
	if want == nil || !native.ReadsAsV1(matter.Root) {
		return nil
	}

	// A trial shows which keys change. The others keep their lines byte for byte.
	trial := translateMatter(matter.Root.Clone())
	changed := func(member *jsonc.Node) bool {
		after := trial.Get(member.Key)
		return after == nil || !reflect.DeepEqual(after.Value(), member.Value())
	}
	if !slices.ContainsFunc(matter.Root.Children, changed) {
		return nil
	}
	editor, err := newMatterEditor(matter, changed)
	if err != nil {
		return err
	}
	p.After = editor.print(translateMatter(matter.Root))

	again, err := config.ParseFrontMatter([]byte(p.After))
	if err != nil {
		return errReadingChanged
	}
	got, _ := native.ReadAgent(again.Root)
	if got == nil || !reflect.DeepEqual(got.Value(), want.Value()) {
		return errReadingChanged
	}
	p.Warning = `The result is for OpenCode v2 only. v1 refuses "permissions" in a config; in front matter it gives ` +
		`no error, and runs the agent without those rules. Keep the backup to go back.`
	return nil
}

// isCommand reports whether the nearest folder that is named for agents or commands is one for commands.
func isCommand(path string) bool {
	for _, name := range slices.Backward(strings.Split(filepath.ToSlash(filepath.Dir(path)), "/")) {
		switch name {
		case "agent", "agents", "mode", "modes", ".opencode", "opencode":
			return false
		case "command", "commands":
			return true
		}
	}
	return false
}

func translateMatter(root *jsonc.Node) *jsonc.Node {
	root.CommentOut(root.Get("prompt")) // The file's body overrides it.
	// Front matter may keep the variant apart, and has to while a leftover key makes v2 take it for v1's syntax.
	model, variant := root.Get("model"), root.Remove("variant")
	native.Sections()[0].Translate(root)
	if variant != nil {
		root.Children = slices.Insert(root.Children, slices.Index(root.Children, model)+1, variant)
	}
	return root
}
