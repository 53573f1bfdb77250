package archive

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/archive/mention"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/script"
)

// This file adds what the exported files import or name, and then what that names.

func (e *exporter) followAll(ctx context.Context) error {
	for n := 0; n < len(e.added); n++ { //nolint:intrange // The list grows.
		if err := e.follow(ctx, e.added[n]); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) follow(ctx context.Context, from carried) error {
	data, err := host.ReadFile(from.path, config.MaxSize)
	if data = host.Decode(data); err != nil || bytes.IndexByte(data, 0) >= 0 {
		return nil // It is too large to be written by hand, or no text.
	}
	var mentions []mention.Mention
	isSettings := false
	switch name := configName(from.name); {
	case script.IsSource(from.name):
		source := script.Parse(string(data))
		for _, module := range source.Modules() {
			if err := e.followImport(ctx, from, module); err != nil {
				return err
			}
		}
		mentions = mention.InScript(source)
	case isJSON(from.name) || from.name == e.manifest.ExplicitConfig:
		isSettings = name != "" && !strings.Contains(name, "/") || from.name == e.manifest.ExplicitConfig
		if doc, err := config.Parse(data); err == nil && isSettings {
			mentions = mention.InSettings(doc.Root)
		}
	case !isAboutTheFolder(name):
		if matter, err := config.ParseFrontMatter(data); err == nil {
			mentions, data = mention.InSettings(matter.Root), []byte(matter.Tail)
		}
		mentions = append(mentions, mention.InText(string(data))...)
	}
	seen := map[mention.Mention]bool{}
	for _, m := range mentions {
		if seen[m] {
			continue
		}
		seen[m] = true
		if err := e.followMention(ctx, from, m, isSettings); err != nil {
			return err
		}
	}
	return nil
}

// isAboutTheFolder reports whether a file describes the config folder to people, and so names all that is in it.
func isAboutTheFolder(name string) bool {
	return slices.Contains([]string{"README", "CHANGELOG"}, strings.TrimSuffix(name, path.Ext(name)))
}

// beside returns what a relative path means to a file. A program starts from the file's real folder, but on the new
// machine the file is no link, so the target must arrive beside the member.
func beside(from carried, relative string) carried {
	return carried{
		path.Join(path.Dir(from.name), relative), filepath.Join(filepath.Dir(host.RealPath(from.path)), relative),
	}
}

func (e *exporter) followImport(ctx context.Context, from carried, module string) error {
	dir := filepath.Dir(host.RealPath(from.path))
	target := strings.TrimPrefix(module, "file://")
	if strings.HasPrefix(module, ".") {
		target = filepath.Join(dir, module)
	}
	if !filepath.IsAbs(target) || slices.Contains(strings.Split(module, "/"), "node_modules") {
		return nil // A package.
	}
	if target = script.Resolve(target); target == "" {
		return nil // It fails here too.
	}
	file := e.placed(target)
	if strings.HasPrefix(module, ".") {
		relative, _ := filepath.Rel(dir, target) // Both are absolute.
		file = beside(from, filepath.ToSlash(relative))
	}
	switch other, taken := e.sources[file.name]; {
	case checkFolder(file.name) != nil || !strings.HasPrefix(module, ".") && e.pathOf(file.name) != target:
		e.leave(e.Env.Tilde(target), label(from.name)+" imports it from outside OpenCode's folders; copy it yourself")
	case taken && host.RealPath(other) != host.RealPath(target):
		e.leave(e.Env.Tilde(target), label(from.name)+" imports it, and "+label(file.name)+" is another file")
	default:
		return e.addNamed(ctx, file, from)
	}
	return nil
}

func (e *exporter) followMention(ctx context.Context, from carried, m mention.Mention, isSetting bool) error {
	var candidates []carried
	if m.Base == mention.Relative {
		candidates = e.relativeTo(from, m.Path, isSetting)
	} else {
		base := map[mention.Base]string{mention.Config: e.ConfigDir, mention.Home: e.Env.Home}[m.Base]
		source := filepath.Join(base, m.Path)
		member, inside := e.memberOf(source)
		if !inside {
			e.noteOutside(source, from, isSetting || m.Inline)
			return nil
		}
		// A prompt may name a file that is yet to be written, or one of a kind.
		candidates = []carried{{member, source}, {path.Dir(member), filepath.Dir(source)}}
	}
	at := slices.IndexFunc(candidates, func(c carried) bool {
		return checkFolder(c.name) == nil && host.Exists(c.path)
	})
	if at < 0 {
		return nil
	}
	return e.addGuessed(ctx, candidates[at], from)
}

// relativeTo returns what a relative path may mean. In prose, a name without a folder is taken only for a neighbour.
// Only a script starts from its real folder: a linked prompt would lead to whatever lies beside its target.
func (e *exporter) relativeTo(from carried, relative string, isSetting bool) []carried {
	candidates := []carried{
		{path.Join(path.Dir(from.name), relative), filepath.Join(filepath.Dir(from.path), relative)},
	}
	isScript := script.IsSource(from.name)
	if isScript {
		candidates = append(candidates, beside(from, relative))
	}
	folder, _ := folderOf(from.name)
	if inFolder := path.Join(folder, relative); isScript || isSetting || strings.Contains(relative, "/") {
		candidates = append(candidates, carried{inFolder, e.pathOf(inFolder)})
	}
	return slices.DeleteFunc(candidates, func(c carried) bool { return isAboutTheFolder(configName(c.name)) })
}

// noteOutside names a file of the home that a setting or an @ brings in.
func (e *exporter) noteOutside(source string, from carried, loaded bool) {
	info, err := os.Stat(source)
	if loaded && err == nil && info.Mode().IsRegular() && host.Within(e.Env.Home, source) &&
		!e.out.Has(e.placed(source).name) && !slices.ContainsFunc(e.setup.withheld, sameFile(info)) {
		e.leave(e.Env.Tilde(source), label(from.name)+" names it, outside OpenCode's folders; copy it yourself")
	}
}
