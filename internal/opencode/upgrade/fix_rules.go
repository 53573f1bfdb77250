package upgrade

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lore/lore/internal/base/host"
	"github.com/lore/lore/internal/opencode/config"
	"github.com/lore/lore/internal/opencode/permission"
)

// A fix to the rules is found by trial. It is certain if, on lore's model of both versions, it settles its request,
// unsettles no other example, and changes none of v1's answers.

// maxFollowUps bounds the further edits that one fix may need: a deny that is repeated needs its exceptions repeated.
const maxFollowUps = 12

// A request is an example, as one agent makes it.
type request struct {
	agent string
	example
}

// A state is the setup after some edits.
type state struct {
	texts  config.Overlay
	v2     *permission.Rules
	differ map[request]bool // What v2 answers otherwise than v1 did.
	paths  []string         // The files that the last fix has edited.
}

type ruleFixer struct {
	*fixer
	all  []request
	want map[request]permission.Decision // v1's.
}

func (f *fixer) fixRules() error {
	changes, err := f.changes()
	if outside, ok := f.outsideChange(); ok {
		changes = append(changes, outside)
	}
	if err != nil || len(changes) == 0 {
		return err
	}
	r := &ruleFixer{fixer: f, want: map[request]permission.Decision{}}
	for _, q := range f.requests(true) {
		if decision, err := f.v1.Decide(q.agent, q.action, q.resource); err == nil && f.v2.Agent(q.agent) != nil {
			r.all, r.want[q] = append(r.all, q), decision
		}
	}
	now := r.evaluate(f.texts)
	for _, c := range changes {
		if err := f.ctx.Err(); err != nil {
			return err
		}
		next, ok := r.settle(now, request{c.agent, c.example})
		if !ok {
			continue
		}
		now, f.texts = next, next.texts
		for _, path := range next.paths {
			f.note(path, fmt.Sprintf("%s: %s again%s, where v2 says %s.",
				c.example, c.before.Effect, c.who(f.v1.Default), c.after.Effect))
		}
	}
	return nil
}

func (r *ruleFixer) evaluate(texts config.Overlay) state {
	s := state{texts: texts, v2: permission.LoadUnder(r.env, config.V2, texts), differ: map[request]bool{}}
	for _, q := range r.all {
		if answer(s.v2, q) != r.want[q].Effect {
			s.differ[q] = true
		}
	}
	return s
}

// settle returns a state in which v2 answers q as v1 did, and which is otherwise no worse than from.
func (r *ruleFixer) settle(from state, q request) (state, bool) {
	if !from.differ[q] {
		return state{}, false
	}
	from.paths = nil
	for _, first := range r.tries(from, q) {
		s, ok := r.try(from, first, q)
		for n := 0; ok && n <= maxFollowUps; n++ {
			at := slices.IndexFunc(r.all, func(other request) bool {
				return s.differ[other] && (other == q || !from.differ[other])
			})
			if at < 0 {
				return s, true
			}
			s, ok = r.followUp(s, r.all[at], q)
		}
	}
	return state{}, false
}

// followUp takes the first edit that settles a request which the fix for another has unsettled.
func (r *ruleFixer) followUp(from state, unsettled, fixed request) (state, bool) {
	for _, t := range r.tries(from, unsettled) {
		if s, ok := r.try(from, t, unsettled); ok && (t.retires || !s.differ[fixed]) {
			return s, true
		}
	}
	return state{}, false
}

// try makes an edit, and reports whether it settles q, or is a step to that, while v1 goes on as before.
func (r *ruleFixer) try(from state, t ruleEdit, q request) (state, bool) {
	texts, ok := edited(from.texts, t.file, t.apply)
	if !ok {
		return state{}, false
	}
	v2 := permission.LoadUnder(r.env, config.V2, texts)
	settled := answer(v2, q) == r.want[q].Effect
	if !settled && !t.retires || len(v2.Problems) > len(r.v2.Problems) || !r.keepsV1(texts) {
		return state{}, false
	}
	if t.file.layer != config.Project && r.harmsOtherProjects(from.texts, texts) {
		return state{}, false
	}
	s := r.evaluate(texts)
	if s.paths = slices.Clone(from.paths); !slices.Contains(s.paths, t.file.path) {
		s.paths = append(s.paths, t.file.path)
	}
	return s, true
}

// loadV1 returns v1's rules after some edits. A converted file is no longer v1's, so its original counts.
func (r *ruleFixer) loadV1(env host.Env, texts config.Overlay) *permission.Rules {
	texts = maps.Clone(texts)
	maps.Copy(texts, r.originals)
	return permission.LoadUnder(env, config.V1, texts)
}

// harmsOtherProjects reports whether an edit of the user's own files, where no project has rules, changes an answer of
// v1's, or makes one of v2's anything but v1's.
func (r *ruleFixer) harmsOtherProjects(before, after config.Overlay) bool {
	env := r.env.With("OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_CONFIG_PROJECT_DISABLE=1")
	v1, editedV1 := r.loadV1(env, before), r.loadV1(env, after)
	v2, editedV2 := permission.LoadUnder(env, config.V2, before), permission.LoadUnder(env, config.V2, after)
	return slices.ContainsFunc(r.all, func(q request) bool {
		want, got := answer(v1, q), answer(editedV2, q)
		return answer(editedV1, q) != want || got != want && got != answer(v2, q)
	})
}

func (r *ruleFixer) keepsV1(texts config.Overlay) bool {
	v1 := r.loadV1(r.env, texts)
	return len(v1.Problems) <= len(r.v1.Problems) &&
		!slices.ContainsFunc(r.all, func(q request) bool { return answer(v1, q) != r.want[q].Effect })
}

// answer is "" for a line that v1 cannot split.
func answer(rules *permission.Rules, q request) permission.Effect {
	decision, _ := rules.Decide(q.agent, q.action, q.resource)
	return decision.Effect
}
