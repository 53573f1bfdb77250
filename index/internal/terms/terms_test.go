package terms

import (
	"cmp"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Do not run tests before building.": "do not run test befor build",
		"getUserByID, HTTPServer, URLs":     "getuserbyid get user by id httpserver http server url",
		"git commit --no-verify -m":         "git commit --no-verify no verifi -m m",
		"src/a.ts std::vector":              "src/a.ts src a ts std::vector std vector",
		"C++ C# k8s iOS":                    "c++ c c# c k8s io",
		"Café ＡＰＩ":                          "cafe api",
		"运行测试 用 go":                         "运行 行测 测试 用 go",
		"테스트를":                              "테스 스트 트를",
	} {
		var got []string
		for token := range new(Analyzer).Tokens(text) {
			got = append(got, cmp.Or(token.Stem, token.Exact))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("--aB.c++ 日本語\xff é \u0301")
	f.Fuzz(func(t *testing.T, text string) {
		for token := range new(Analyzer).Tokens(text) {
			if token.Exact == "" || token.Start < 0 || token.Start >= token.End || token.End > len(text) {
				t.Errorf("bad token %+v", token)
			}
		}
	})
}
