package secret

import "testing"

func TestInValue(t *testing.T) {
	for _, c := range []struct{ parent, name, value, want string }{
		{"", "apiKey", "plain", "#"},
		{"", "API_KEY_STAGING", "plain", "#"},
		{"", "password", `two "words" \ here`, "#"},
		{"", "DB_PASS", "1234", "#"},
		{"", "apiKeys", "FAKE-one", "#"},
		{"", "key", "FAKE-0001", "#"},
		{"", "passcode", "FAKE-0001", "#"},
		{"", "secret", "four plain small words", "#"},
		{"", "token", "fake/with-slash", "#"},
		{"secrets", "openai", "FAKE-0001", "#"},
		{"headers", "Authorization", "Basic RkFLRQ==", "Basic #"},
		{"headers", "Cookie", "a=b; c=d; e=f", "#"},
		{"headers", "X-Custom", fake, "#"},
		{"", "--api-key", "plain", "#"},
		{"", "command", "--token=a&b", "--token=#"},
		{"", "command", "X-Api-Key: plain", "X-Api-Key: #"},
		{"", "command", "--header=Authorization: Bearer " + fake, "--header=Authorization: Bearer #"},
		{
			"", "url", "postgres://postgres:postgres@h/db?sslmode=off&password=pw",
			"postgres://postgres:#@h/db?sslmode=off&password=#",
		},
		{"", "url", "https://h.test/mcp?key=plain&v=2", "https://h.test/mcp?key=#&v=2"},
		{"", "dsn", "https://" + fake + "@h.test/1", "https://#@h.test/1"},
		{"", "DB", "Server=h;Password=pw;Pool=1", "Server=h;Password=#;Pool=1"},
		{"", "prompt", "Use ghp_" + fake + " or sk-" + fake + ".", "Use # or #."},

		{"", "--key-file", "id.pem", ""},
		{"", "--key", "/etc/ssl/server.key", ""},
		{"", "command", "--key-file=/etc/k", ""},
		{"", "GOOGLE_APPLICATION_CREDENTIALS", "/home/u/sa.json", ""},
		{"", "SSH_KEY", "~/.ssh/id_ed25519", ""},
		{"", "MAX_TOKENS", "4096", ""},
		{"", "tokenUrl", "https://h.test/oauth2/token", ""},
		{"", "apiKeyEnv", "OPENAI_API_KEY", ""},
		{"", "tokenizer", "cl100k_base", ""},
		{"", "keywords", "opencode-plugin", ""},
		{"", "jsonwebtoken", "^9.0.2", ""},
		{"", "key", "ctrl+f12", ""},
		{"", "*.key", "deny", ""},
		{"", "token", "The token to use", ""},
		{"", "apiKey", "{file:~/key}", ""},
		{"", "Authorization", "Bearer ${TOKEN}", ""},
		{"", "token", "$GITHUB_TOKEN", ""},
		{"", "url", "https://u:{env:PW}@h.test/?key={env:KEY}", ""},
	} {
		got := Replace(c.value, InValue(Setting{c.name, c.parent}, c.value), func(Match) string { return "#" })
		if got != c.want && (c.want != "" || got != c.value) {
			t.Errorf("%s = %q became %q, want %q", c.name, c.value, got, c.want)
		}
	}
}

func TestSuspectAddsPlainLiterals(t *testing.T) {
	for text, want := range map[string]int{
		`const apiToken = "FAKE-plugin-token"`: 1, "export API_KEY=FAKE-script-key": 1, `password: 'lighthouse'`: 1,
		`token = "identifier"`: 0, "token=next_token": 0, `const token = process.env.TOKEN`: 0,
		`"apiKey": "{env:A_B}"`: 0, `unique_key='invoice_id'`: 0, `issueKey: "SHOP-42"`: 0,
		`lookup_key="PATH_TO_IT"`:         0,
		`password: 'strong-password-123'`: 0, `API_KEY = "sk-0123456789abcdef"`: 0,
	} {
		if got := Suspect(text); len(got) != want {
			t.Errorf("Suspect(%q) = %v", text, got)
		}
	}
}
