//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// editor measures what one edit costs the language server: a session with many edits, less one with none.
func (b *bench) editor() {
	const edits = 20
	dir := b.guides("small", 25, 16_000)
	none, many := b.session(dir, 0), b.session(dir, edits)
	edit := func() cost {
		opened, edited := none(), many()
		return cost{(edited.cpu - opened.cpu) / edits, edited.memory}
	}
	check := b.command(dir, b.lore, "check", "--agent", "all", "--fail-on", "never")
	b.compare("an edit in `lsp`, 25 guides, beside a cold `check`", "0.33", 5, edit, check)
	b.compare("`check`, beside `conflicts` and `lint`", "1.0", 5, check, func() cost {
		both := b.measure(dir, b.lore, "conflicts", "--agent", "all", "--fail-on", "never")
		both.cpu += b.measure(dir, b.lore, "lint", "--agent", "all", "--fail-on", "never").cpu
		return both
	})
}

// session opens a guide and edits it. A hover after each step is answered only once the diagnostics are made.
func (b *bench) session(dir string, edits int) func() cost {
	type object = map[string]any
	var script strings.Builder
	send := func(message object) {
		message["jsonrpc"] = "2.0"
		data, _ := json.Marshal(message) // It is plain data.
		fmt.Fprintf(&script, "Content-Length: %d\r\n\r\n%s", len(data), data)
	}
	text, _ := os.ReadFile(guidePath(dir, 1)) // If it was not written, b.err says so.
	file := object{"uri": "file://" + guidePath(dir, 1), "text": string(text)}
	send(object{"method": "textDocument/didOpen", "params": object{"textDocument": file}})
	for i := range edits + 1 {
		if i > 0 {
			change := object{
				"text": fmt.Sprintf("%s\nKeep at most %d `widgetCount%d` in `src/a%d.ts`.\n", text, i, i, i),
			}
			send(object{
				"method": "textDocument/didChange",
				"params": object{"textDocument": file, "contentChanges": []object{change}},
			})
		}
		send(object{"id": i, "method": "textDocument/hover", "params": object{"textDocument": file}})
	}
	path := filepath.Join(b.dir, fmt.Sprint("session", edits))
	b.write(path, script.String())
	return b.command(dir, "sh", "-c", `exec "$0" lsp <"$1"`, b.lore, path)
}
