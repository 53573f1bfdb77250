package upgrade

import "github.com/lore/lore/internal/opencode/config/native"

// goingBack reports only while part of the setup is still in v1's syntax, and so may still be used with v1.
func goingBack(a *audit) error {
	for _, f := range a.configs() {
		rules := native.RulesV2(f.root)
		if rules != nil && f.inV1 && a.usesV1 {
			a.warn(a.place(f.path, rules.Line),
				`v1 refuses to start with a "permissions" key, so there is no going back with this file. `+
					`Other parts of the setup are still in v1's syntax.`,
				`Finish with lore upgrade convert, or keep to "permission" while anyone uses v1.`)
		}
	}
	return nil
}
