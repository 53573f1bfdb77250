package permission

import (
	"slices"
	"strings"
	"testing"
)

// shellCases holds lines with their resources, apart by " ¦ ". The live tests put the same lines to the real programs.
// A v1 of "=" is the same as v2, and "?" is not compared.
var shellCases = []struct{ line, v2, v1 string }{
	{"a && b || c; d & e | f |& g", "a ¦ b ¦ c ¦ d ¦ e ¦ f ¦ g", "="},
	{"a x\n\n  b   y # c", "a x ¦ b   y", "="},
	{"(a) && { b; } && ! c", "a ¦ b ¦ c", "="},
	{"if a; then b; elif c; then d; else e; fi", "a ¦ b ¦ c ¦ d ¦ e", "="},
	{"for x in $(a); do b $x; done; while c; do d; done", "a ¦ b $x ¦ c ¦ d", "="},
	{"case $(a) in x|y) b;; esac; f() { c; }", "a ¦ b ¦ c", "="},
	{"a $(b `c`) <(d) '$(e)' \"$(f)\"", "a $(b `c`) <(d) '$(e)' \"$(f)\" ¦ b `c` ¦ c ¦ d ¦ f", "="},
	{"CI=1 a > f 2>&1", "CI=1 a > f 2>&1", "="},
	{"a && b > f", "a ¦ b > f", "a ¦ b"},
	{"a | b > f", "a ¦ b > f", "a ¦ b"},
	{"> f a", "> f a", "="},
	{"a; > f", "a ¦ > f", "?"},
	{"{ a; } > f; (b) 2>&1", "> f ¦ a ¦ b", "a ¦ b"},
	{"time a | b", "time a ¦ b", "="},
	{"time -p a; time { b; }", "time -p a ¦ b", "?"},
	{`"a" x; env b; bash -c "c"; eval "d"`, `"a" x ¦ env b ¦ bash -c "c" ¦ eval "d"`, "="},
	{"a \\\n  x", "a \\\n  x", "="},
	{"X=1; export Y=$(a); unset Z; local W; [[ -n $(b) ]]", "a ¦ b", "="},
	{"export X=1 > f; Y=1 export Z; a", "export X=1 > f ¦ Y=1 export Z ¦ a", "?"},
	{"[ -f x ] && a", "[ -f x ] ¦ a", "a"},
	{"((1 + 2)); let 1+2; a", "let 1+2 ¦ a", "((1 + 2)) ¦ let 1+2 ¦ a"},
	{`cd src; cd "a b"; pushd src > f; CI=1 cd -P src; cd s*; a`, "a", "="},
	{"cd; cd -; cd $X; popd; cd {a,b}; a", "cd ¦ cd - ¦ cd $X ¦ popd ¦ cd {a,b} ¦ a", "a"},
	{"builtin cd src", "builtin cd src", "="},
	{"a <<EOF\n$(b)\nEOF\nc", "a <<EOF\n$(b)\nEOF ¦ b ¦ c", "="},
	{"a <<-'EOF' > f\n\t$(b)\n\tEOF", "a <<-'EOF' > f\n\t$(b)\n\tEOF", "="},
	{"a <<EOF | b\nx\nEOF", "a <<EOF ¦ b", "?"},
	{"a \"$(b <<'EOF'\nx; y\nEOF\n)\"", "a \"$(b <<'EOF'\nx; y\nEOF\n)\" ¦ b <<'EOF'\nx; y\nEOF", "="},
	{"a <<< $(b) &> f", "a <<< $(b) &> f ¦ b", "?"},
	{"a é ${X:-$(b)}; a é ${X:-$(b)}", "a é ${X:-$(b)} ¦ b", "="},
	{"# a", "", "="},
	{`a "x`, "error", "?"},
	{"a &&", "error", "?"},
	{`a \`, "error", "?"},
	{"a\r\nb", "error", "?"},
	{"a 'x\r\ny'", "a 'x\r\ny'", "="},
	{"alias x=a", "error", "?"},
}

func sorted(resources []string) string {
	slices.Sort(resources)
	return strings.Join(slices.Compact(resources), " ¦ ")
}

func TestSplit(t *testing.T) {
	for _, c := range shellCases {
		compare := func(version, want string, split func(string) ([]string, []string, error)) {
			got, _, err := split(c.line)
			if err != nil {
				got = []string{"error"}
			}
			if want != "?" && sorted(got) != sorted(strings.Split(want, " ¦ ")) {
				t.Errorf("%s splits %q into %q, want %q", version, c.line, got, want)
			}
		}
		compare("v2", c.v2, splitV2)
		if c.v1 == "=" {
			c.v1 = c.v2
		}
		compare("v1", c.v1, splitV1)
	}
}

func FuzzSplit(f *testing.F) {
	for _, c := range shellCases {
		f.Add(c.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, split := range []func(string) ([]string, []string, error){splitV1, splitV2} {
			commands, _, _ := split(line)
			for _, command := range commands {
				if !strings.Contains(line, command) {
					t.Errorf("%q is not a piece of %q", command, line)
				}
			}
		}
	})
}
