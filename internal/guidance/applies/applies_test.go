package applies

import (
	"strings"
	"testing"
)

func TestTo(t *testing.T) {
	for _, test := range []struct {
		list, path string
		want       bool
	}{
		{".", "a/b.go", true},
		{"", "a/b.go", false},
		{"src", "src", true},
		{"src", "src/a/b.go", true},
		{"src", "src2/b.go", false},
		{"src/a", "src", false},
		{"app/[id]", "app/[id]/page.tsx", true},
		{"app/[id]", "app/i/page.tsx", false},
		{"{{name}}", "{{name}}/x.ts", true},
		{"{{name}}", "name/x.ts", false},
		{"{{f(a,b)}}", "{{f(a,b)}}/x.ts", true},
		{"{src,lib}", "lib/x.ts", true},
		{"docs **/*.{ts,tsx}", "web/a.tsx", true},
		{"*.ts", "web/a.ts", false},
		{"packages/*", "packages/a/src/b.go", true},
	} {
		if got := To(strings.Fields(test.list), test.path); got != test.want {
			t.Errorf("To(%q, %q) = %v", test.list, test.path, got)
		}
	}
}

func TestOverlapAndCommon(t *testing.T) {
	for _, test := range []struct{ a, b, common string }{
		{".", "web", "web"},
		{".", "", ""},
		{".", "**/*.ts", "**/*.ts"},
		{"web", "web/app", "web/app"},
		{"web", "webapp", ""},
		{"web", "**/*.ts", "web/**/*.ts"},
		{"web", "*.ts", ""},
		{"*.ts", "*.py", ""},
		{"**/*.ts", "**/*.py", ""},
		{"**/*.ts", "**/*.tsx", ""},
		{"**/Makefile", "**/*.py", ""},
		{"**/*.ts", "**/*.test.*", "**/*.test.*"},
		{"**/*.{ts,tsx}", "src/**/*.{js,{tsx,jsx}}", "src/**/*.{js,{tsx,jsx}}"},
		{"src/**", "docs/**", ""},
		{"src/**", "**/*.md", "src/**"},
		{"{src,lib}/**", "docs lib/a", "lib/a"},
		{"packages/*", "packages/a/src", "packages/a/src"},
		{"packages/*/test/**", "packages/a/src", ""},
		{"app/[id]", "app/*/page.tsx", "app/[id]"},
		{"app/[id]", "app/i/**", ""},
		{"{{name}}", "{{name}}/src", "{{name}}/src"},
		{"{{name}}", "name", ""},
		{"{{name}}", `\{\{name\}\}/**/*.ts`, `\{\{name\}\}/**/*.ts`},
		{"name", `\{\{name\}\}/**/*.ts`, ""},
		{"**/*.[ch]", "**/?.c", "**/*.[ch]"},
		{"**/*.[ch]", "**/*.o", ""},
	} {
		a, b := strings.Fields(test.a), strings.Fields(test.b)
		for range 2 {
			if got := strings.Join(Common(a, b), " "); got != test.common || Overlap(a, b) != (got != "") {
				t.Errorf("%q and %q: Common is %q and Overlap %v, want %q", a, b, got, Overlap(a, b), test.common)
			}
			a, b = b, a
		}
	}
}

func FuzzOverlap(f *testing.F) {
	f.Add("**/*.{ts,tsx}", "app/[id]")
	f.Add(strings.Repeat("{a,b}", 60), `*[\`)
	f.Fuzz(func(t *testing.T, a, b string) {
		if len(a)+len(b) < 400 && Overlap([]string{a}, []string{b}) != (len(Common([]string{a}, []string{b})) > 0) {
			t.Errorf("Overlap and Common disagree on %q and %q", a, b)
		}
	})
}
