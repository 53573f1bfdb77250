package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// A Rule is an "always allow" answer, which OpenCode keeps for a project.
type Rule struct {
	Action   string `json:"action"`
	Resource string `json:"resource"`
}

// In reports whether a list has the rule, or one that allows every resource of its action.
func (r Rule) In(list []Rule) bool {
	return slices.ContainsFunc(list, func(other Rule) bool { return other == r || other == Rule{r.Action, "*"} })
}

// SavedRules returns the rules of a project.
func (c *Connection) SavedRules(ctx context.Context, projectID string) ([]Rule, error) {
	var saved struct{ Data []Rule }
	if err := c.Get(ctx, "/api/permission/saved?projectID="+url.QueryEscape(projectID), &saved); err != nil {
		return nil, fmt.Errorf("listing saved permissions: %w", err)
	}
	return saved.Data, nil
}

type object = map[string]any

// SaveRules adds rules to the project of a folder, and returns all that it then has. It needs HTTP.
//
// OpenCode has no call that creates a rule. So a temporary session asks for permission, and is answered "always".
func (c *Connection) SaveRules(ctx context.Context, dir string, rules []Rule) (saved []Rule, err error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var session struct {
		Data struct{ ID, ProjectID string }
	}
	if err := c.HTTP.Call(ctx, http.MethodPost, "/api/session", object{
		"title": "lore: importing permissions", "location": object{"directory": dir},
		"permissions": []object{{"action": "*", "resource": "*", "effect": "ask"}},
	}, &session); err != nil {
		return nil, err
	}
	path := "/api/session/" + url.PathEscape(session.Data.ID)
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commandTimeout)
		defer cancel()
		err = cmp.Or(err, c.HTTP.Call(ctx, http.MethodDelete, path, nil, nil))
	}()
	resources := map[string][]string{}
	for _, rule := range rules {
		resources[rule.Action] = append(resources[rule.Action], rule.Resource)
	}
	// Backward puts the action "*" last. Once that is saved, OpenCode asks no more.
	for _, action := range slices.Backward(slices.Sorted(maps.Keys(resources))) {
		err = cmp.Or(err, c.answerAlways(ctx, path, action, resources[action]))
	}
	saved, listing := c.SavedRules(ctx, session.Data.ProjectID)
	return saved, cmp.Or(err, listing)
}

// answerAlways asks about a resource that no earlier rule can name, so that the question is really put.
func (c *Connection) answerAlways(ctx context.Context, session, action string, resources []string) error {
	question := object{"action": action, "resources": []string{"lore-" + rand.Text()}, "save": resources}
	for wait := 100 * time.Millisecond; ; wait *= 2 {
		var request struct{ Data struct{ ID, Effect string } }
		switch err := c.HTTP.Call(ctx, http.MethodPost, session+"/permission", question, &request); {
		case err != nil || request.Data.Effect == "allow":
			return err
		case request.Data.Effect == "ask":
			reply := session + "/permission/" + url.PathEscape(request.Data.ID) + "/reply"
			return c.HTTP.Call(ctx, http.MethodPost, reply, object{"decision": "always"}, nil)
		case wait > 10*time.Second:
			return errors.New("OpenCode denies this action here")
		}
		select { // It denies everything until the project has loaded.
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}
