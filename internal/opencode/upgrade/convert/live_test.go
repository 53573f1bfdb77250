//go:build live

package convert

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/config/native"
	"github.com/lore/lore/internal/testkit/livetest"
)

// The configs name no plugin that could be fetched and no server that is enabled, so loading them starts nothing.
func TestLiveReadingIsUnchanged(t *testing.T) {
	env := livetest.Home(t)
	server := livetest.Serve(t, env)
	load := func(name, text, endpoint string, result any) {
		dir := livetest.TempDir(t)
		livetest.WriteFile(t, filepath.Join(dir, name), text)
		server.Load(t, dir)
		server.Get(t, endpoint+"?"+livetest.Location(dir), result)
	}
	reading := func(text string) (info any) {
		var sources []struct {
			Path string
			Info any
		}
		load("opencode.jsonc", text, "config", &sources)
		for _, source := range sources {
			if filepath.Base(source.Path) == "opencode.jsonc" {
				info = source.Info
			}
		}
		return info
	}
	same := func(what string, got, want any) {
		if want == nil || !reflect.DeepEqual(got, want) {
			gotText, _ := json.Marshal(got)
			wantText, _ := json.Marshal(want)
			t.Errorf("%s:\n got %s\nwant %s", what, gotText, wantText)
		}
	}
	for _, text := range corners(t) {
		converted, err := plan("opencode.jsonc", text)
		if err != nil || !converted.Changed() {
			t.Fatalf("not converted (%v):\n%s", err, text)
		}
		want := reading(text)
		same("OpenCode's reading of the result", reading(converted.After), want)

		doc, _ := config.Parse([]byte(text))
		expanded, _ := config.Expand(env, config.V2, env.Dir, doc.Root)
		modelled, _ := native.Read(expanded)
		same("lore's model of the reading", modelled.Value(), want)
	}

	for _, text := range []string{
		"---\nname: a\ndescription: Use when: asked\nmodel: a/b\nvariant: high\ntemperature: " +
			"0.1\ntools:\n  write: false\n" +
			"permission:\n  bash:\n    \"*\": ask\n    42: deny\ncolor: accent\nmaxSteps: 3\n---\nReview.",
		"\uFEFF---\r\nname: a\r\nmodel: sonnet\r\nmaxSteps: 3\r\n---\r\nReview.",
	} {
		converted, err := plan("review.md", text)
		if err != nil || !converted.Changed() {
			t.Fatalf("not converted (%v):\n%s", err, text)
		}
		var before, after struct{ Data []any }
		load(".opencode/agent/review.md", text, "agent", &before)
		load(".opencode/agent/review.md", converted.After, "agent", &after)
		if same("the agents", after.Data, before.Data); len(before.Data) != 8 {
			t.Errorf("%d agents, want the seven built-in ones and one more", len(before.Data))
		}
	}
}
