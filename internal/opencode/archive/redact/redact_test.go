package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/internal/base/jsonc"
)

const token = "ghp_" + "FAKE0a1B2c3D4e5F6g7H8i9J"

func parse(t *testing.T, text string) *jsonc.Document {
	t.Helper()
	doc, err := jsonc.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func names(markers []Marker) (list []string) {
	for _, marker := range markers {
		list = append(list, marker.Where+"="+marker.Name)
	}
	return list
}

func TestServerNamesAreThoseOfTheFormat(t *testing.T) {
	var r Redactor
	for _, c := range []struct{ server, text, want string }{
		{
			"db",
			`{"command": ["x", "pg://u:FAKE1@h", "--api-key", "FAKE2", "--token=FAKE3",
				"--key-file", "id", "--secret", "-v"],
				"environment": {"DB_TOKEN": "FAKE4", "DB_URL": "pg://u:FAKE5@h", "LEVEL": "info"}}`,
			"command[1]=DB_ARG1_PASSWORD command[3]=DB_API_KEY command[4]=TOKEN environment.DB_TOKEN=DB_TOKEN " +
				"environment.DB_URL=DB_URL_PASSWORD",
		},
		{
			"my-docs", `{"url": "https://u:FAKE6@h/?key=FAKE7", "headers": {"Authorization": "Basic FAKE8"}, ` +
				`"oauth": {"client_id": "me", "client_secret": "FAKE9"}}`,
			"url=MY_DOCS_URL_PASSWORD url=MY_DOCS_URL_KEY headers.Authorization=MY_DOCS_AUTHORIZATION " +
				"oauth.client_secret=MY_DOCS_OAUTH_CLIENT_SECRET",
		},
		{"same", `{"environment": {"DB_TOKEN": "FAKE4"}}`, "environment.DB_TOKEN=DB_TOKEN"},
		{
			"other", `{"environment": {"DB_TOKEN": "FAKE0", "db-token": "FAKE-"}}`,
			"environment.DB_TOKEN=OTHER_DB_TOKEN environment.db-token=OTHER_DB_TOKEN_3",
		},
		{"1pw", `{"environment": {"A": "{env:OP_TOKEN}", "OP_TOKEN": "FAKE"}}`, "environment.OP_TOKEN=_1PW_OP_TOKEN"},
	} {
		if got := strings.Join(names(r.Server(c.server, parse(t, c.text).Root)), " "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.server, got, c.want)
		}
	}
}

func TestFileKeepsItsFormAndComesBack(t *testing.T) {
	text := "\uFEFF{\r\n\t// why\r\n\t\"a\": {\"apiKey\": \"FAKE\\\"\\\\1\", \"apiKey\": \"FAKE2\"}, /* b */\r\n" +
		"\t\"keybinds\": {\"show_token\": \"ctrl+t\"}, \"curl " + token + "\": \"allow\",\r\n}"
	want := "\uFEFF{\r\n\t// why\r\n\t\"a\": {\"apiKey\": \"{env:A_APIKEY}\", \"apiKey\": \"{env:A_APIKEY_2}\"}, " +
		"/* b */\r\n" +
		"\t\"keybinds\": {\"show_token\": \"ctrl+t\"}, \"curl {env:CURL_HIDDEN}\": \"allow\",\r\n}"
	doc, values, markers := parse(t, text), map[string]string{}, map[string]bool{}
	for _, marker := range new(Redactor).File(doc.Root) {
		values[marker.Name], markers[marker.Name] = marker.Value, true
	}
	if got := string(doc.Bytes()); got != want {
		t.Fatalf("got %q", got)
	}
	doc = parse(t, want)
	original := parse(t, text).Root
	if !Same(doc.Root, original, markers) || Same(doc.Root, original, nil) {
		t.Error("a marker, and nothing else, should stand for its secret")
	}
	if Restore(doc.Root, values); string(doc.Bytes()) != text {
		t.Errorf("restored to %q", doc.Bytes())
	}
}

func TestScanMissesNothingAtTheEdgeOfAChunk(t *testing.T) {
	for _, edge := range []int{chunk - overlap, chunk - overlap/2, chunk} {
		for _, at := range []int{edge - len(token), edge - 5, edge, edge + 1} {
			text := strings.Repeat("\n", at) + token + strings.Repeat("\n", overlap)
			findings, err := Scan(strings.NewReader(text), int64(len(text)))
			if want := []Finding{{Line: at + 1, Kind: "GitHub token"}}; err != nil || !slices.Equal(findings, want) {
				t.Errorf("at %d: got %v, %v", at, findings, err)
			}
		}
	}
}

func TestScanReadsUTF16(t *testing.T) {
	text := "\xff\xfe" + strings.Join(strings.Split("x\r\n"+token, ""), "\x00") + "\x00"
	if findings, _ := Scan(strings.NewReader(text), int64(len(text))); fmt.Sprint(findings) != "[{2 GitHub token }]" {
		t.Errorf("got %v", findings)
	}
}

func TestTheSecretsOfAConnectionAreReplaced(t *testing.T) {
	const hex = "0f3a9c1e7b2d4f6a8c0e1b3d5f7a9c2e"
	for command, want := range map[string]string{
		"x https://mcp.test/fc-" + hex + "/v2/mcp":                "x https://mcp.test/#/v2/mcp",
		"x https://mcp.test/s/ZkFLRTAwMDAtRkFLRTExMTE6RkFLRQ==/a": "x https://mcp.test/s/#/a",
		"x wss://mcp.test/3f2b8c1a-7d4e-4a9b-b1c6-5e8f0a2d9c47":   "x wss://mcp.test/#",
		"db -pS3cr3tPw9":                         "db -p#",
		"redis-cli -a plainword":                 "redis-cli -a #",
		"x app:FAKE/pw@tcp(db:3306)/shop":        "x app:#@tcp(db:3306)/shop",
		"x --dsn=app:plainword@/shop":            "x --dsn=app:#@/shop",
		"x postgres://app:FA/KE+pw@db.test/shop": "x postgres://app:#@db.test/shop",

		"x https://mcp.test/model-context-protocol-server-v2/mcp":  "",
		"uvx git+https://code.test/a/b/" + hex + "01234567":        "",
		"x https://registry.test:8443/@scope/name":                 "",
		"x http://localhost:3000/pkg@latest":                       "",
		"find -print0 -p8080:80 -profile=Work2 -p/Users/A1/x -a b": "",
		"x app:{env:PW}@tcp(db)/shop -p$MYSQL_PWD1a":               "",
	} {
		server := parse(t, `{"type": "local", "command": ["`+strings.ReplaceAll(command, " ", `", "`)+`"]}`).Root
		markers := new(Redactor).Server("s", server)
		var words []string
		for _, item := range server.Get("command").Items() {
			words = append(words, item.Text)
		}
		got := strings.Join(words, " ")
		for _, marker := range markers {
			got = strings.ReplaceAll(got, "{env:"+marker.Name+"}", "#")
		}
		if got != cmp.Or(want, command) {
			t.Errorf("%s became %s", command, got)
		}
	}
}
