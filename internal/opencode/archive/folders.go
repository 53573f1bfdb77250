package archive

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
)

// This file says which member of the config tier stands for which file.

// The members of the config tier that lie outside the config folder are listed under a tier of their own. A reader
// that does not know it passes them over, where it would put any member of "config" into the config folder.
const (
	homeTier   = "home"
	homeConfig = "home/.opencode" // A second config folder. It also holds OpenCode's own program, in bin.
)

// homeFolders returns the folders of the home that OpenCode reads, as members. An import writes in no other.
func homeFolders() []string {
	return []string{homeConfig, "home/.agents/skills", "home/.claude/skills"}
}

// folderOf returns "config" or the one of [homeFolders] that a member is in, and its name there. The folder is "" for
// any other member.
func folderOf(member string) (folder, name string) {
	for _, folder := range append(homeFolders(), TierConfig) {
		if name, ok := strings.CutPrefix(member+"/", folder+"/"); ok {
			first, _, _ := strings.Cut(name, "/")
			if folder == homeConfig && strings.EqualFold(strings.TrimRight(first, ". "), "bin") {
				break // It is on the user's PATH.
			}
			return folder, strings.TrimSuffix(name, "/")
		}
	}
	return "", ""
}

// checkFolder says why a member cannot be a file of the config tier.
func checkFolder(member string) error {
	if _, name := folderOf(member); name == "" {
		return fmt.Errorf("the path %q leaves the folders that OpenCode reads", member)
	}
	return nil
}

// configName returns a member's name within its config folder, or "" if it is in none.
func configName(member string) string {
	if folder, name := folderOf(member); folder == TierConfig || folder == homeConfig {
		return name
	}
	return ""
}

// listedTier returns the tier under which a manifest lists a member.
func listedTier(tier, member string) string {
	if strings.HasPrefix(member, homeTier+"/") {
		return homeTier
	}
	return tier
}

// label names a member for the user: from the config folder, or else from the home.
func label(member string) string {
	if rest, ok := strings.CutPrefix(member, homeTier+"/"); ok {
		return "~/" + rest
	}
	return strings.TrimPrefix(member, "config/")
}

// pathOf returns where a member of the config or state tier is on this machine.
func (m Machine) pathOf(member string) string {
	first, rest, _ := strings.Cut(member, "/")
	dir := map[string]string{TierConfig: m.ConfigDir, TierState: m.StateDir, homeTier: m.Env.Home}[first]
	return filepath.Join(dir, filepath.FromSlash(rest))
}

// memberOf returns the member for a path, if it is in a folder that OpenCode reads.
func (m Machine) memberOf(path string) (member string, ok bool) {
	if path == m.ConfigDir {
		return TierConfig, true
	}
	if rest, ok := below(m.ConfigDir, path); ok {
		return "config/" + rest, true
	}
	rest, _ := below(m.Env.Home, path)
	folder, _ := folderOf(homeTier + "/" + rest)
	return homeTier + "/" + rest, folder != ""
}

// externalName returns the name under which a file from elsewhere goes into a config folder. Files keep their places
// relative to each other.
func (m Machine) externalName(path string) string {
	rest, _ := below(m.Env.Home, path)
	return "external/" + cmp.Or(rest, strings.TrimLeft(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/"))
}

// below returns the slash-separated rest of a path that is inside a folder.
func below(dir, path string) (rest string, ok bool) {
	rest, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(rest) || rest == "." {
		return "", false
	}
	return filepath.ToSlash(rest), true
}
