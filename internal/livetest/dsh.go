package livetest

import "testing"

// dshManifest pins DSH's plugin loader: with the newer ones that its ranges allow, DSH stops at start-up.
const dshManifest = `{"private":true,"dependencies":{"@deepseek-ai/dsh":"0.1.0-rc.8"},"pnpm":{"overrides":{
"@deepseek-ai/cordis":"4.0.1","@deepseek-ai/cordis-plugin-loader":"1.0.2","@deepseek-ai/cordis-plugin-hmr":"1.0.16",
"@deepseek-ai/cordis-plugin-include":"1.0.6","@deepseek-ai/cordis-plugin-timer":"1.1.3","@deepseek-ai/cordis-plugin-group":"1.0.1"}}}`

// DSH returns the folder whose node_modules holds DeepSeek Harness 0.1.0-rc.8.
func DSH(tb testing.TB) string {
	tb.Helper()
	return Install(tb, "dsh", dshManifest, "npx", "--yes", "pnpm@10", "install", "--config.node-linker=hoisted")
}
