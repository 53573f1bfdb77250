package stale_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lore/lore/document"
	"github.com/lore/lore/internal/guidance/stale"
)

func newTree(t testing.TB) *stale.Tree {
	files := map[string]string{
		"package.json":   `{"scripts": {"build": "", "test:unit": ""}, "devDependencies": {"knip": "1"}}`,
		"pnpm-lock.yaml": "",
		"Makefile": "include mk/more.mk\nX := a:b\n.PHONY: gone\ntest lint: deps\n\techo " +
			"hidden:\nimage-%:\nAPPS=api cli\n$(APPS):\n",
		"mk/more.mk":              "release:\r\n",
		"justfile":                "set shell := ['sh']\nalias b := bundle\nmod docs\n@bundle mode='a':\n  echo\n",
		"Taskfile.yml":            "includes: {db: ./db}\ntasks:\n  serve: {aliases: [s]}\n  fmt: gofmt\n",
		"src/index.ts":            "",
		"src/lib/user_service.ts": "",
		"src/unit/a.ts":           "",
		"tests/test_api.py":       "",
		"scripts/deploy.sh":       "",
		"web/package.json":        `{"name": "@shop/web", "scripts": {"dev": ""}}`,
		"web/src/App.tsx":         "",
		"docs/guide.md":           "",
		"bin/sync":                "",
		"bin/fetch":               "",
		"bin/sweep":               "",
	}
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ignored := func(path string) bool { return strings.HasSuffix(path, ".local.json") }
	return stale.NewTree(root, slices.Collect(maps.Keys(files)), ignored, past{})
}

// A past is a history that knows of some removals. It takes a line that starts with "Today" to be newer than those.
type past struct{ stale.History }

func (past) Files() []string {
	return []string{
		"tools/old/run.py", "settings.yml", "ROADMAP.md", "rules.star", "launch", "bin/prune", "web/index.ts",
		"examples/blog/app/boot.rb", "web/conf/a.local.json", "media/a.png", "unit/a.ts", "vendor/acme/kit/a.rb",
	}
}
func (past) Lines(string) []string           { return []string{`    "seed": "node seed.js",`, "pack: build"} }
func (past) Outlived(_, line, _ string) bool { return !strings.HasPrefix(line, "Today") }
func (past) RenamedTo(string) string         { return "" }

func check(t *testing.T, tree *stale.Tree, dir, text string) string {
	doc, err := document.Parse([]byte(text))
	if err != nil {
		t.Skip(err)
	}
	var found []string
	for _, ref := range tree.Paths(stale.Guide{Doc: doc, Name: dir + "/AGENTS.md", Governs: dir}) {
		found = append(found, strings.TrimSuffix(ref.Name+" > "+ref.Instead, " > "))
	}
	return strings.Join(found, ", ")
}

var staleCases = map[string]string{
	"See `src/lib/userService.ts`.": "src/lib/userService.ts > " +
		"src/lib/user_service.ts",
	"Run ./scripts/setup.sh, then wait.":                                      "./scripts/setup.sh",
	"Read [the guide](src/guide.md#top).":                                     "src/guide.md > docs/guide.md",
	"Entry: `src/index.tsx:12`":                                               "src/index.tsx:12 > src/index.ts",
	"Run `tests/test_old.py::test_a`.":                                        "tests/test_old.py::test_a",
	"Start with `old/run.py`.":                                                "old/run.py",
	"Tools are in `tools/old/`.":                                              "tools/old/",
	"- `package.json`: scripts\n- `Makefile`: targets\n- `router.ts`: routes": "router.ts",
	"| Job | File |\n|-|-|\n| Build | `Makefile` |\n| Pack | `justfile` |\n| Ship | `ship.toml` |": "ship.toml",
	"Today the entry is `src/main.ts`.":                                "src/main.ts",
	"For example, see `tools/old/run.py`.":                             "tools/old/run.py",
	"Defaults are in `settings.yml`.":                                  "settings.yml",
	"Run `pnpm run test:units`.":                                       "test:units > test:unit",
	"Run `pnpm lint`.":                                                 "lint",
	"Run `npm test`.":                                                  "test > test:unit",
	"Run `pnpm -C web build:all`.":                                     "build:all",
	"Run `pnpm --filter @shop/web start`.":                             "start",
	"```sh\n$ cd web && pnpm run serve\n```":                           "serve",
	"Run `make gone`, and `make -j4 hidden`.":                          "gone, hidden",
	"Run `just bundles` or `task server`.":                             "bundles > bundle, server > serve",
	"Run `yarn install --frozen-lockfile`.":                            "yarn > pnpm",
	"Plans are in ROADMAP.md, and checks in `rules.star`.":             "ROADMAP.md, rules.star",
	"Generate data with `pnpm seed`, or a target such as `make pack`.": "seed, pack",
	"## Routing (`src/router.ts`)\nIt is flat.":                        "src/router.ts",
	"```sh\ncd $PROJECT_ROOT\nbash scripts/seed.sh\n```":               "scripts/seed.sh",
	"From the repo root, run `bash scripts/seed.sh`.":                  "scripts/seed.sh",
	"See `web/src.ts`.":                                                "web/src.ts > web/src",
	"Use npm.":                                                         "npm > pnpm",
	"```\nshop/\n├── src/\n│   ├── lib/\n│   ├── main.ts\n│   └── unit/\n└── docs/\n```": "src/main.ts",
}

func TestStale(t *testing.T) {
	tree := newTree(t)
	for text, want := range staleCases {
		if got := check(t, tree, ".", text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNotStale(t *testing.T) {
	tree := newTree(t)
	for _, text := range []string{
		"Run `pnpm install`, `pnpm exec tsc`, `pnpm knip`, `pnpm build`, `pnpm -r lint` and `npm install -g x`.",
		"Run `make test`, `make release`, `make image-web`, `make api`, `just b`, `just docs::build`, `task s`, " +
			"`task db:up` and `task fmt`.",
		"Run `pnpm -C web dev`, `pnpm --filter @shop/web dev`, `pnpm run <script>` or `cd $DIR && pnpm serve`.",
		"## web\nRun `pnpm dev`.",
		"```\nmake sure that it builds\n```",
		"Import `@scope/pkg`, `net/http`, `src/lib/user_service` and `https://example.com/src/a.ts`.",
		"Write unit/integration tests, and push to `origin/main` or `docs/typo`.",
		"```\nsrc/\n├── lib/\n│   └── user_service.ts\n└── index.ts\n```",
		"Keys are in `src/keys.local.json`, and the bundle is `dist/main.js`.",
		"Run `tests/test_api.py::test_get`.",
		"Use `.tsx` and `.test.ts` files, on `Node.js`.",
		"Put it in `src/<name>/index.ts`, `src/my-feature/a.ts`, `src/**/*.ts` or `src/YourThing.ts`.",
		"Keep helpers together, e.g. `src/lib/dates.ts`.",
		"`src/legacy.ts` no longer exists. Forget `src/legacy.ts`.",
		"Create `src/routes.ts` first.",
		"No `docs/a.md` or `docs/b.md` is kept.",
		"The app reads `config.json`.",
		"Components are in `App.tsx`, and users in `lib/user_service.ts`.",
		"```\nproject/\n├── src/\n│   ├── lib/\n│   ├── unit/\n│   └── main.ts\n└── docs/\n```",
		"```\ntasks/<id>/\n├── plan.md\n└── docs/\n```",
		"Never run `npm install`.",
		"Read [ROADMAP.md](docs/guide.md).",
		"## Checks for /web\nRun `pnpm dev`.",
		"Then run `bash scripts/seed.sh` in the billing repository.",
		"The installer downloads `docs/notes.md`. Keep `docs/notes.md` short.",
		"Looked for, and not found:\n- `docs/style.md`",
		"Each module has an `index.py`.",
		"Keys are read from `conf/a.local.json`.",
		"Pass `launch` to the tool, and see NOTES.md upstream.",
		"Apps load `acme/kit` from `app/boot.rb`.",
		"Helpers go in `src/lib/`, not `src/helpers/`.",
		"Add a script such as `pnpm run audit:deps`.",
		"Run `npm install`, or `pnpm install` if you have it.",
		"Write links as \\[text\\](./page.md), and call `src/lib/run_all`.",
		"Never:\n- `yarn install`",
		"See `src/gone.ts`. <!-- lore-ignore -->",
	} {
		if got := check(t, tree, ".", text); got != "" {
			t.Errorf("%q: reported %q", text, got)
		}
	}
}

func TestWeakEvidence(t *testing.T) {
	tree := newTree(t)
	for kind, text := range map[string]string{
		"a line newer than the removal": "Today we do without `settings.yml` and `tools/old/run.py`.",
		"a name that still ends a path": "Each part has its `unit/a.ts`.",
		"the end of a former folder":    "Keep retired code in `old/`.",
		"a bare name in a sentence":     "Put shared code in `common.ts`, and import `./routes.ts`.",
		"a folder that never existed":   "Retired pages go to `docs/attic/`.",
		"a file in such a folder":       "Clients keep `src/auth/keys.ts`.",
		"an argument":                   "Run `cat src/lib/order.ts`.",
		"the compiled name of a source": "It needs `src/lib/user_service.js`.",
		"a script of another package":   "Run `pnpm dev`.",
		"a list of other files":         "- `Makefile`: targets\n- `app.toml`: settings\n- `app.lock`: versions",
		"a column of other files":       "| Ours | Theirs |\n|-|-|\n| `Makefile` | `a.mk` |\n| `justfile` | `b.mk` |",
		"a drawn folder of other files": "```\nsrc/\n├── lib/\n│   ├── cart.ts\n│   └── order.ts\n├── unit/\n└── " +
			"index.ts\n```",
		"a drawn name that has a prefix": "```\nsrc/\n├── lib/\n├── unit/\n└── +page.ts\n```",
	} {
		if got := check(t, tree, ".", text); got != "" {
			t.Errorf("%s: reported %q", kind, got)
		}
	}
}

func TestFromAFolder(t *testing.T) {
	tree := newTree(t)
	for _, c := range []struct{ dir, text, want string }{
		{"web", "See `src/App.tsx` and `docs/guide.md`; run `pnpm dev` and `make lint`.", ""},
		{"web", "Exports are in `index.ts`.", "index.ts > src/index.ts"},
		{"web", "An upload lands in `media/`.", ""},
		{"web", "```\nweb/src/\ntools/old/   # called from it\n```", "tools/old/"},
		{"bin", "- `sync`\n- `fetch`\n- `prune`\n- `jq`", "prune"},
		{"tests/testdata/app", "Run `make ship`, and edit `src/routes.ts`.", ""},
	} {
		if got := check(t, tree, c.dir, c.text); got != c.want {
			t.Errorf("%q in %s: got %q, want %q", c.text, c.dir, got, c.want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for text := range staleCases {
		f.Add(text)
	}
	tree := newTree(f)
	f.Fuzz(func(t *testing.T, text string) {
		if first, second := check(t, tree, "web", text), check(t, tree, "web", text); first != second {
			t.Errorf("got %q, and then %q", first, second)
		}
	})
}
