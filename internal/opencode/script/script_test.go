package script

import (
	"slices"
	"testing"
)

var exports = map[string]Kind{
	"":                                   None,
	"export type A = {}\nexport {}":      None,
	"export const A = async () => ({})":  Named,
	"// export default {}\nexport { a }": Named,
	"const s = `${`}`} export default {}`\nexport const a = /export default {/":                    Named,
	"export default async ({ $ }) => ({})":                                                         Function,
	"export default (input: Input): Hooks => ({})":                                                 Function,
	"export const A: Plugin<{ a: 1 }> = async function () {}\nexport default A":                    Function,
	"export default (async () => ({})) satisfies Plugin":                                           Function,
	"module.exports = input => ({})":                                                               Function,
	"export default Plugin.define({ id: 'a', async setup(ctx) {} })":                               Object,
	"const id = 'a', x = 1 / 2\nconst p = { id, 'setup': () => {} } as P\nexport { p as default }": Object,
	"export default { ...base, id: 'a' }":                                                          Unknown,
	"export default make({ name: 'a' })":                                                           Unknown,
	"const a = b\nconst b = a\nexport default a":                                                   Unknown,
}

func TestDefaultExport(t *testing.T) {
	for source, want := range exports {
		got := Parse(source).DefaultExport()
		if got.Kind != want || want == Object && !slices.Equal(got.Keys, []string{"id", "setup"}) {
			t.Errorf("%q: got %+v, want kind %d", source, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for source := range exports {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		script := Parse(source)
		if export := script.DefaultExport(); export.Kind != None && export.Line < 1 {
			t.Errorf("%+v has no line", export)
		}
		script.HookNames()
	})
}
