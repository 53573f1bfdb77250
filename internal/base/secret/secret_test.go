package secret

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lore/lore/internal/testkit/shared"
)

const fake = "FAKE0a1B2c3D4e5F6g7H8i9JFAKE0a1B2c3D"

func TestFindsTheValueAlone(t *testing.T) {
	pem := "-----BEGIN RSA PRIVATE" + " KEY-----\r\n" + fake + "\r\n" + fake + "==\r\n-----END RSA PRIVATE KEY-----"
	cut, _, _ := strings.Cut(pem, "\r\n-----END")
	for _, c := range []struct{ before, value, after, kind string }{
		{"use ", "ghp_" + fake, ".", "GitHub token"},
		{"GITHUB_TOKEN=", "github_pat_" + fake, "\n", "GitHub token"},
		{`"line\n`, "sk-ant-api03-" + fake, `\n"`, "Anthropic API key"},
		{"`", "sk-proj-" + fake, "`", "API key"},
		{"id ", "AKIA" + "FAKEFAKEFAKE0000", "", "AWS access key"},
		{"(", "xoxb-" + "0000-FAKE-0000", ")", "Slack token"},
		{"Bearer ", "eyJ" + fake + ".eyJ" + fake + "." + fake, ". Next", "JSON Web Token"},
		{"key:\n", pem, "\nmore", "private key"},
		{"", cut, "\n\nSome prose.", "private key"},
		{"postgres://app:", "FAKE@pw9", "@db.internal:5432/app", "password in a URL"},
		{"redis://:", "FAKEpw", "@cache", "password in a URL"},
		{"https://h.test/mcp?a=1&key=", fake, "&b=2", "API key"},
		{"https://hooks.slack.com/services/", "T0FAKE/B0FAKE/" + fake, " ", "webhook address"},
		{`-H "Authorization: Bearer `, fake, `"`, "bearer token"},
		{"Authorization: Basic ", "RkFLRTpGQUtFcHc5", "\r\n", "Basic credential"},
		{`{"clientSecret": "`, fake, `"}`, "secret"},
		{`{\"api_key\":\"`, fake, `\"}`, "API key"},
		{"export PGPASSWORD='", "FAKE&pw;9", "'", "password"},
		{"- **Password:** `", "FAKEpw99", "`", "password"},
		{"The API key: ", fake, ".", "API key"},
		{"aws_secret_access_key = ", "FAKE/0a1B2c3D+4e5F6g7H8i9J", "", "API key"},
		{"token := \"", "0fa4e0fa4e0fa4e0fa4e0fa4e0fa4e0f", "\"", "token"},
		{"curl -s -u admin:", "FAKEpw99", " https://h.test", "password"},
		{"mysql -u root -p", "FAKEpw99", " app", "password"},
		{"docker login -u me -p ", "FAKEpw99", "", "password"},
		{"redis-cli -a '", "FAKEpw99", "'", "password"},
		{"sqlcmd -U sa -P ", "FAKEpw99", "", "password"},
		{"<db_password>", "FAKEpw99", "</db_password>", "password"},
		{`<add key="Password" value="`, "FAKEpw99", `"/>`, "password"},
		{"The admin password is `", "FAKEpw99", "`.", "password"},
		{"ALTER USER a WITH PASSWORD '", "FAKEpw99", "';", "password"},
		{"| `SMTP_PASSWORD` | ", "FAKEpw99", " |", "password"},
		{"| User | Password |\n|--|--|\n| ann | ", "FAKEpw99", " |\n", "password"},
		{"密码：", "FAKEpw99", "", "password"},
		{"Passwort: “", "FAKEpw99", "”", "password"},
		{"Log in as admin with ", "F4kE0a1B2c3D", ".", "password"},
		{"Sign with the secret that staging uses, ", fake, ".", "secret"},
		{"use ", `ghp\_` + fake, "", "GitHub token"},
		{"https://mcp.h.test/", fake, "/sse", "key in a URL"},
		{"https://", "0fa4e0fa4e0fa4e0fa4e0fa4e0fa4e0f", "@errors.test/1", "key in a URL"},
		{"deploy --auth-token ", fake, " --yes", "token"},
	} {
		text := c.before + c.value + c.after
		want := Match{Start: len(c.before), End: len(c.before) + len(c.value), Kind: c.kind}
		got := Find(text)
		if len(got) != 1 || got[0].Start != want.Start || got[0].End != want.End || got[0].Kind != want.Kind {
			t.Errorf("Find(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestPassesOverWhatIsNoSecret(t *testing.T) {
	for _, text := range []string{
		"API_KEY=your-key-here", "token: <token>", "TOKEN=$GITHUB_TOKEN", `"apiKey": "{env:OPENAI_KEY_2024}"`,
		"password: xxx", "OPENAI_API_KEY=sk-...", "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
		"sk-ant-your-api-key-goes-in-1",
		"docker run -p 8080:80a1 app", "mkdir -p build/x86_64", "The password is hashed with Argon2id.",
		"Token: `--space-inline-200`",
		"secret: arn:aws:kms:eu-west-1:000000000000:key/1", "Login uses OAuth2PkceFlow and Base64UrlSafe.",
		"| Token | Size |\n|--|--|\n| `--gap-2xl` | 32px |", "https://docs.test/document/d/" + fake + "/edit",
		"password: FAKEpw99 <!-- lore-ignore -->", "export KEY_TOKEN=" + fake + " # lore-ignore",
		"token = getToken()", "token = oauth2Client.accessToken", "secret = os.environ['SECRET_2024_01']",
		"commit 3f786850e387550fdab836ed7e6dc881de23001b", "key: 3f786850e387550fdab836ed7e6dc881de23001b",
		"cache_key: v1-deps-20240101", "--key-file /etc/ssl/key2024.pem", "private_key: ~/.ssh/id_ed25519",
		"max_tokens: 128000", "token_url: https://h.test/oauth2/v1/token", "password: string",
		"password: bcrypt/argon2",
		"postgres://postgres:postgres@localhost", "mysql://user:password@host", "https://u:${PASS}@h",
		"http://h:8080/a@b",
		"a risk-assessment-framework-v2-2024", "sk-learn-compatible-estimators", "Basic authentication is off",
		"Bearer YOUR_ACCESS_TOKEN_GOES_HERE", "Bearer authentication/authorization",
		`password: "must have 8 characters"`,
		"-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----", "PUBLIC_KEY=" + fake, "password = password123",
		"token: ${{ secrets.TOKEN_2024 }}", "secret: Sha256HmacSecret",
	} {
		if got := Find(text); len(got) > 0 {
			t.Errorf("Find(%q) = %v, want nothing", text, got)
		}
	}
}

func corpus(tb testing.TB) map[string]string {
	tb.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(shared.Path(tb, "corpus/repos"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func TestPublishedGuidanceRaisesNoAlarm(t *testing.T) {
	for path, text := range corpus(t) {
		for _, m := range Find(text) {
			t.Errorf("%s: %s in %q", path, m.Kind, text[max(0, m.Start-30):m.End])
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{
		"token=ghp_" + fake, "a://b:cdef@g?key=" + fake, `pass:\"`, pemBegin + "PRIVATE KEY-----" + fake,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, matches := range [][]Match{
			Find(text), Suspect(text), InValue(Setting{}, text), InValue(Setting{Name: "token"}, text),
		} {
			end := 0
			for _, m := range matches {
				if m.Start < end || m.End <= m.Start || m.End > len(text) || m.Kind == "" {
					t.Fatalf("bad match %v after %d", m, end)
				}
				end = m.End
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	var prose strings.Builder
	for _, text := range corpus(b) {
		prose.WriteString(text)
	}
	run := func(name, text string, find func(string)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				find(text)
			}
		})
	}
	baseline := regexp.MustCompile(`(sk-|ghp_|AKIA)\w{16,}|(?i:key|token|secret|password)\s*[:=]\s*\S+`)
	run("baseline-regexp", prose.String(), func(text string) { baseline.FindAllStringIndex(text, -1) })
	run("prose", prose.String(), func(text string) { Find(text) })
	for _, unit := range []string{"token=", "sk-", "eyJ-", "a://", pemBegin + "PRIVATE KEY-----", ":"} {
		run("repeated "+unit, strings.Repeat(unit, 1<<20/len(unit)), func(text string) { Find(text) })
	}
}

func TestOnlyWhatSurelyWorksIsSure(t *testing.T) {
	for text, want := range map[string]bool{
		"ghp_" + fake: true, "api_key = " + fake: true,
		"password: FAKEpw99": false, "sk_test_" + fake: false, "postgres://app:" + fake + "@localhost/db": false,
	} {
		if found := Find(text); len(found) != 1 || IsSure(text, found[0]) != want {
			t.Errorf("%q: found %v, and want it sure: %v", text, found, want)
		}
	}
}
