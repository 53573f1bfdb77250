//go:build unix

package archive

import (
	"archive/tar"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lore/lore/internal/testkit/livetest"
)

// unpack reads an archive with the standard library alone.
func unpack(tb testing.TB, path string) map[string]string {
	tb.Helper()
	file := must(os.Open(path))(tb)
	defer file.Close()
	members, in := map[string]string{}, tar.NewReader(must(gzip.NewReader(file))(tb))
	for {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return members
		}
		members[must(header, err)(tb).Name] = string(must(io.ReadAll(in))(tb))
	}
}

// A planter grows a random config, and remembers the secrets that it puts there.
type planter struct {
	*rand.Rand
	planted []string
}

type object = map[string]any

func (p *planter) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

// secret returns a new one. Its core needs no escape in JSON, so that a search of the bytes finds it.
func (p *planter) secret() string {
	alphabet := p.pick("abcdef0123456789", "abcdefghijklmnopqrstuvwxyz",
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
	core := []byte("FAKE")
	for range 20 + p.IntN(20) {
		core = append(core, alphabet[p.IntN(len(alphabet))])
	}
	p.planted = append(p.planted, string(core))
	return string(core)
}

func (p *planter) name() string {
	return p.pick("apiKey", "api_key", "X-Api-Key", "token", "accessToken",
		"GITHUB_TOKEN_CI", "secret", "client_secret", "password",
		"DB_PASS", "passphrase", "privateKey", "AWS_SECRET_ACCESS_KEY", "key", "Cookie", "credentials")
}

// field returns a setting that holds a secret, in one of the ways that people write them.
func (p *planter) field() (string, any) {
	switch plain := p.pick("note", "value", "endpoint", "x"); p.IntN(11) {
	case 0:
		return "Authorization", p.pick("Bearer ", "Basic ", "Token ", "") + p.secret()
	case 1:
		return plain, "use " + p.pick("ghp_", "sk-", "sk-ant-", "xoxb-",
			"github_pat_", "glpat-") + p.secret() + " or ghp_" + p.secret()
	case 2:
		return plain, p.pick("https", "postgres", "redis") + "://user:" + p.secret() + "@h.test/x"
	case 3:
		return plain, "https://h.test/?v=1&" + p.pick("key", "api_key",
			"token", "access_token", "sig") + "=" + p.secret() + "&w=2"
	case 4:
		return "args", []string{
			"run", "--" + p.name(), p.secret(), "--" + p.name() + "=" + p.secret(), "-e", p.name() + "=" + p.secret(),
		}
	case 5:
		return "args", []string{
			"--header", p.pick("Authorization: Bearer ", "X-Api-Key: ", "Authorization:Bearer ") + p.secret(),
		}
	case 6:
		return p.pick("tokens", "apiKeys", "secrets"), []string{p.secret(), p.secret()}
	case 7:
		return "password", p.pick(`"`, `\`, "$", "é ", "/", "{") + p.secret() + p.pick(`"`, " two words", "\n", "}")
	case 8:
		pair := base64.StdEncoding.EncodeToString([]byte("user:" + p.secret()))
		p.planted = append(p.planted, pair)
		return plain, "curl -H 'Authorization: Basic " + pair + "'"
	case 9:
		return "run ghp_" + p.secret(), object{p.name(): p.secret()}
	}
	return p.name(), p.secret()
}

func (p *planter) tree(depth int) object {
	node := object{"model": "a/b"}
	for range 1 + p.IntN(4) {
		key, value := p.field()
		node[key] = value
	}
	for n := range p.IntN(depth + 1) {
		if key := fmt.Sprint(p.pick("provider", "options", "agent", "é"), n); p.IntN(3) == 0 {
			node[key] = []any{1, p.tree(depth - 1)}
		} else {
			node[key] = p.tree(depth - 1)
		}
	}
	return node
}

func (p *planter) server() object {
	return object{
		"type": p.pick("local", "remote"), "command": []string{"serve", "--" + p.name(), p.secret()},
		"url":         "https://h.test/?key=" + p.secret(),
		"environment": p.tree(0), "headers": p.tree(0), "oauth": object{"client_secret": p.secret()},
	}
}

func TestNoPlantedSecretIsInADefaultArchive(t *testing.T) {
	m := newMachine(t)
	for seed := range uint64(200) {
		p := &planter{Rand: rand.New(rand.NewPCG(seed, 1))}
		main := p.tree(3)
		main["mcp"] = object{"old": p.server(), "servers": object{"new": p.server()}}
		for name, value := range map[string]any{
			"opencode.jsonc": main, "opencode.json": p.tree(1), "skills/a/b.json": []any{p.tree(1)},
		} {
			livetest.WriteFile(t, filepath.Join(m.ConfigDir, name),
				"// kept\n"+string(must(json.MarshalIndent(value, "", "\t"))(t)))
		}
		result := export(t, m, ExportOptions{Tiers: []string{TierConfig, TierMCP}})
		members := unpack(t, result.Archive)
		everything := fmt.Sprintf("%v %+v", members, result)
		for _, secret := range p.planted {
			if at := strings.Index(everything, secret); at >= 0 {
				t.Fatalf("seed %d leaks: %s", seed, everything[max(0, at-80):at+len(secret)])
			}
		}
		if len(result.Files) != 5 || len(result.Failed)+len(result.Secrets) > 0 ||
			!strings.HasPrefix(members["config/opencode.jsonc"], "// kept\n") {
			t.Fatalf("seed %d: wrote %v, failed %v, reported %v", seed, result.Files, result.Failed, result.Secrets)
		}
	}
}
