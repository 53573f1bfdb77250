// Package dshtest stands in, for tests, for the two ends of a sync: OpenCode's database and a running DSH.
package dshtest

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // The driver.

	"github.com/lore/lore/internal/testkit/shared"
)

// Database returns the path of a new database that holds the named scripts of fixtures/sessions, such as "v2".
func Database(tb testing.TB, fixtures ...string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "opencode.db")
	for _, name := range fixtures {
		Load(tb, path, filepath.Join(shared.Checkout(tb), "fixtures", "sessions", name+".sql"))
	}
	return path
}

// Load runs a file of SQL on a database.
func Load(tb testing.TB, database, script string) {
	tb.Helper()
	text, err := os.ReadFile(script)
	if err != nil {
		tb.Fatal(err)
	}
	Exec(tb, database, string(text))
}

// Exec runs SQL on a database, which it creates if need be.
func Exec(tb testing.TB, database, statements string, args ...any) {
	tb.Helper()
	if err := Try(database, statements, args...); err != nil {
		tb.Fatal(err)
	}
}

// Try is [Exec] with an error.
func Try(database, statements string, args ...any) error {
	pool, err := sql.Open("sqlite", database+"?_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.Exec(statements, args...)
	return err
}

// Turn returns the SQL that adds a finished turn with one tool call, which makes 11 events, to a session of v2. Its
// rows are msg_SESSION_N_1 to _4, and N orders them after the fixtures' rows.
func Turn(session string, n int, output string) string {
	row := func(i int, kind, data string) string {
		return fmt.Sprintf("('msg_%[1]s_%[2]d_%[3]d', '%[1]s', '%[4]s', %[5]d, %[5]d, %[5]d, '%[6]s')",
			session, n, i, kind, 10000+10*n+i, data)
	}
	const reply = `{"model":{"providerID":"acme","id":"large"},"time":{"completed":1},"finish":%q,"content":[%s],
		"tokens":{"input":100,"output":22,"reasoning":8,"cache":{"read":20,"write":0}}}`
	return fmt.Sprintf("INSERT INTO session_message VALUES %s, %s, %s, %s;\n",
		row(1, "user", fmt.Sprintf(`{"text":"Question %d"}`, n)),
		row(2, "assistant", fmt.Sprintf(reply, "tool-calls", fmt.Sprintf(`{"type":"reasoning","text":"Look first."},
			{"type":"tool","id":"call_0","name":"shell",
			"state":{"status":"completed","input":{"command":"ls"},"content":[{"type":"text","text":%q}]}}`, output))),
		row(3, "assistant", fmt.Sprintf(reply, "stop", fmt.Sprintf(`{"type":"text","text":"Answer %d"}`, n))),
		row(4, "idle", `{"outcome":"succeeded"}`))
}
