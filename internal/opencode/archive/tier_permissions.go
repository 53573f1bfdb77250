package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/archive/journal"
	"github.com/lore/lore/internal/opencode/archive/pathmap"
	"github.com/lore/lore/internal/opencode/service"
)

const permissionsName = "permissions/permissions.json"

type savedPermissions struct {
	Version  int            `json:"version"`
	Projects []savedProject `json:"projects"`
}

type savedProject struct {
	ID        string         `json:"id"`
	Directory string         `json:"directory"`
	Rules     []service.Rule `json:"rules"`
}

func (e *exporter) permissions(ctx context.Context) error {
	conn, err := e.openCode.connect(ctx)
	if err != nil {
		return err
	}
	projects, err := listProjects(ctx, conn)
	if err != nil {
		return err
	}
	saved := savedPermissions{Version: 1, Projects: []savedProject{}}
	for _, project := range projects {
		rules, err := conn.SavedRules(ctx, project.ID)
		if err != nil {
			return skipError{fmt.Errorf("failed at %w", err)}
		}
		rules = slices.DeleteFunc(rules, func(rule service.Rule) bool {
			found := secret.Suspect(rule.Resource)
			if len(found) > 0 { // OpenCode would not expand a marker here.
				hidden := secret.Replace(rule.Resource, found, func(secret.Match) string { return "[hidden]" })
				e.leave("the permission "+rule.Action+" "+hidden, "it holds a secret")
			}
			return len(found) > 0
		})
		if len(rules) > 0 {
			e.identify(ctx, project)
			saved.Projects = append(saved.Projects, savedProject{project.ID, project.Canonical, rules})
		}
	}
	_, err = e.out.Add(TierPermissions, permissionsName, 0o644, encoded(saved))
	return err
}

// A PermissionItem is an "always allow" answer of the archive.
type PermissionItem struct {
	Permission string `json:"permission"` // OpenCode's action, such as "shell".
	Resource   string `json:"resource"`
	Source     string `json:"source"`
	Folder     string `json:"folder"` // The project that gets it.
	Outcome

	rule service.Rule
}

func (i *importer) permissions(ctx context.Context) error {
	member, ok := i.in.Member(permissionsName)
	if !ok {
		return nil
	}
	var saved savedPermissions
	if err := decode(member, 16<<20, &saved); err != nil {
		return err
	}
	if err := checkVersion(member.Path, saved.Version); err != nil || len(saved.Projects) == 0 {
		return err
	}
	var known []knownProject
	conn, err := i.service(ctx)
	if conn != nil {
		if conn.HTTP == nil {
			return skipError{fmt.Errorf("needs the service's HTTP API: %w", conn.HTTPErr)}
		}
		known, err = listProjects(ctx, conn)
	}
	if err != nil {
		return err
	}
	for _, project := range saved.Projects {
		folder := i.place(ctx, pathmap.Project{ID: project.ID, Source: project.Directory}).Target
		local, err := i.localRules(ctx, known, folder)
		for _, rule := range project.Rules {
			item := &PermissionItem{
				rule.Action, secret.Hide(rule.Resource), project.Directory, folder, Outcome{Action: Add}, rule,
			}
			switch {
			case folder == "":
				item.Outcome = Outcome{Skip, detached}
			case err != nil:
				item.Outcome = failed(err)
			case rule.In(local):
				item.Action = Unchanged
			}
			i.plan.Permissions = append(i.plan.Permissions, item)
		}
	}
	return nil
}

// localRules works out a folder's project itself. OpenCode, if asked, would register the project and run its plugins.
func (i *importer) localRules(ctx context.Context, known []knownProject, folder string) ([]service.Rule, error) {
	if folder == "" || len(known) == 0 {
		return nil, nil
	}
	folder = journal.Resolve(folder)
	id := pathmap.Identify(ctx, i.Env, folder).ID
	n := slices.IndexFunc(known, func(p knownProject) bool { return p.ID == id })
	if n < 0 {
		n = slices.IndexFunc(known, func(p knownProject) bool { return p.Canonical == folder })
	}
	if n < 0 {
		return nil, nil
	}
	return i.openCode.conn.SavedRules(ctx, known[n].ID)
}

func (i *importer) importPermissions(ctx context.Context) {
	byFolder := map[string][]*PermissionItem{}
	for _, item := range i.plan.Permissions {
		if item.Action == Add {
			byFolder[item.Folder] = append(byFolder[item.Folder], item)
		}
	}
	for n, folder := range slices.Sorted(maps.Keys(byFolder)) {
		i.counted("Granting permissions", n+1, len(byFolder))
		var rules []service.Rule
		for _, item := range byFolder[folder] {
			rules = append(rules, item.rule)
		}
		saved, err := i.openCode.conn.SaveRules(ctx, folder, rules)
		for _, item := range byFolder[folder] {
			if !item.rule.In(saved) {
				item.Outcome = failed(cmp.Or(err, errors.New("OpenCode did not save it")))
			}
		}
	}
}
