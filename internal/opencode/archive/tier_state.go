package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/base/jsonc"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/archive/redact"
)

// maxHistory bounds a history that is merged in memory. OpenCode keeps its last 50 entries.
const maxHistory = 32 << 20

func (e *exporter) state(ctx context.Context) error {
	// session.json holds the pinned sessions, and frecency.jsonl the files that were opened most.
	for _, name := range []string{
		"kv.json", "model.json", "session.json", "prompt-history.jsonl", "prompt-stash.jsonl", "frecency.jsonl",
	} {
		if err := e.addPath(ctx, TierState, "state/"+name, filepath.Join(e.StateDir, name)); err != nil {
			return err
		}
	}
	return nil
}

// state merges what it can read. Anything else that differs is a conflict, whatever --overwrite-config says.
func (i *importer) state(context.Context) error {
	for _, member := range i.in.Tier(TierState) {
		file := i.pathOf(member.Path)
		merge := i.mergeJSON
		if path.Ext(member.Path) == ".jsonl" {
			merge = i.mergeLines
		}
		if merged, err := merge(member, file); err == nil {
			i.stage(file, merged, Merge)
		} else {
			i.stage(file, memberContent(member), Conflict)
		}
	}
	return nil
}

// mergeLines puts the archive's new lines before the local ones, which so stay the most recent.
func (i *importer) mergeLines(member ocm.Member, file string) (content, error) {
	archived, err := member.Bytes(maxHistory)
	if err != nil {
		return content{}, err
	}
	local, err := host.ReadFile(file, maxHistory)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return content{}, err
	}
	const bom = "\uFEFF"
	rest, known := bytes.TrimPrefix(local, []byte(bom)), map[string]bool{}
	for line := range bytes.Lines(rest) {
		known[string(bytes.TrimSpace(line))] = true
	}
	var merged []byte
	for line := range bytes.Lines(bytes.TrimPrefix(archived, []byte(bom))) {
		if line = bytes.TrimSpace(line); member.Path == "state/frecency.jsonl" {
			line = i.rewritePathLine(line)
		}
		if len(line) > 0 && !known[string(line)] {
			merged = append(append(merged, line...), '\n')
		}
	}
	if merged == nil {
		return bytesContent(local, member.Mode, false), nil
	}
	if merged = append(merged, rest...); !bytes.HasSuffix(merged, []byte("\n")) {
		merged = append(merged, '\n') // OpenCode appends to the file.
	}
	return bytesContent(merged, member.Mode, false), nil
}

func (i *importer) rewritePathLine(line []byte) []byte {
	doc, err := jsonc.Parse(line)
	if err != nil || !doc.Root.Get("path").Is(jsonc.String) {
		return line
	}
	doc.Root.Get("path").Text = i.paths.Rewrite(doc.Root.Get("path").Text)
	return doc.Bytes()
}

func (i *importer) mergeJSON(member ocm.Member, file string) (content, error) {
	if !isJSON(member.Path) {
		return content{}, errors.ErrUnsupported
	}
	archived, err := parseMember(member)
	if err != nil {
		return content{}, err
	}
	secrets := redact.Restore(archived.Root, i.restored.Config)
	local, err := readJSON(file)
	if errors.Is(err, fs.ErrNotExist) {
		return bytesContent(archived.Bytes(), member.Mode, secrets), nil
	} else if err != nil {
		return content{}, err
	}
	mergeValues(local.Root, archived.Root)
	return bytesContent(local.Bytes(), member.Mode, secrets), nil
}

// mergeValues adds the members and items that local lacks. Where both have a value, the local one stays.
func mergeValues(local, archived *jsonc.Node) {
	if local.Kind != archived.Kind {
		return
	}
	for _, member := range archived.Members() {
		if own := local.Get(member.Key); own != nil {
			mergeValues(own, member)
		} else {
			local.Set(member.Key, member)
		}
	}
	known := map[string]bool{}
	for n, item := range slices.Concat(local.Items(), archived.Items()) {
		key, _ := json.Marshal(item.Value()) // It sorts keys. An infinite number fails, and counts as one value.
		if !known[string(key)] && n >= len(local.Children) {
			local.Children = append(local.Children, item)
		}
		known[string(key)] = true
	}
}
