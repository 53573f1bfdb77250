package native

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/lore/lore/internal/base/jsonc"
)

// nativeModelKeys returns pairs of a key that only v2's syntax has, and v1's counterpart.
func nativeModelKeys() []string {
	return []string{
		"modelID", "id", "package", "provider.npm", "settings", "options", "body", "options", "disabled", "status",
		"capabilities", "modalities", "compatibility", "interleaved",
		"releaseDate", "release_date", "type", "modalities",
	}
}

func providerModelV1() shape {
	price := fields{"input": number(), "output": number(), "cache_read": number(), "cache_write": number()}
	cost := maps.Clone(price)
	cost["context_over_200k"] = object(price, "input", "output")
	media := list(words("text", "audio", "image", "video", "pdf"))
	return object(withForeign(fields{
		"id": text(), "name": text(), "family": text(), "tool_call": boolean(),
		"release_date": dropped(text()), "attachment": dropped(boolean()), "reasoning": dropped(boolean()),
		"temperature": dropped(boolean()), "experimental": dropped(boolean()),
		"interleaved": scalarOnly(either(text(), object(fields{"field": text()}, "field"), dropped(boolean()))),
		"status":      literal(either(words("deprecated"), dropped(words("alpha", "beta", "active")))),
		"cost":        object(cost, "input", "output"),
		"limit":       object(fields{"context": number(), "input": number(), "output": number()}, "context", "output"),
		"modalities":  object(fields{"input": media, "output": media}),
		"provider":    object(fields{"npm": literal(text()), "api": literal(text())}),
		"options":     record(anything), "headers": record(text()),
		"variants": record(open(fields{"disabled": boolean()}, anything)),
	}, nativeModelKeys()...))
}

func providerModelV2() shape {
	cost := object(fields{
		"tier":  object(fields{"type": words("context"), "size": number()}, "type", "size"),
		"input": number(), "output": number(),
		"cache":      object(fields{"read": number(), "write": number()}),
		"cache_read": foreign("cache.read"), "cache_write": foreign("cache.write"),
	}, "input", "output")
	known := fields{
		"modelID": text(), "type": text(), "family": text(), "name": text(), "releaseDate": text(), "package": text(),
		"compatibility": record(anything), "settings": record(anything),
		"headers": record(text()), "body": record(anything),
		"capabilities": object(fields{
			"tools": boolean(), "input": list(text()), "output": list(text()),
			"temperature": boolean(), "reasoning": record(anything),
		}),
		"variants": list(object(fields{
			"id": text(), "settings": record(anything), "headers": record(text()), "body": record(anything),
		}, "id")),
		"cost": either(cost, list(cost)), "disabled": boolean(),
		"limit": object(fields{"context": number(), "input": number(), "output": number()}),
	}
	for _, key := range []string{
		"release_date", "attachment", "reasoning", "temperature", "experimental", "status", "interleaved",
	} {
		known[key] = dropped(anything)
	}
	return object(withForeign(known, "id", "modelID", "options", "settings", "tool_call", "capabilities.tools",
		"modalities", "capabilities", "provider", "package"))
}

func translateProviderModel(model *jsonc.Node, npm string) {
	commentOutForeign(model, nativeModelKeys()...)
	rename(model, "id", "modelID")
	source := model.Get("provider")
	compatible := cmp.Or(source.Get("npm").Str(), npm) == openAICompatible
	translateInterleaved(model)
	if options := model.Get("options"); options != nil {
		translateBlockBinding(model, options)
		splitOptions(model, options, compatible)
	}
	if source != nil {
		translateSource(model, source)
	}
	translateCapabilities(model)
	translateCost(model.Get("cost"))
	if variants := model.Get("variants"); variants != nil {
		members := variants.Members()
		for _, variant := range members {
			settings := variant.Bare().Named("settings")
			variant.Become(jsonc.NewObject(variant.KeyString().Named("id"), settings))
			splitOptions(variant, settings, compatible)
		}
		variants.Reshape(jsonc.Array, members...)
	}
	if status := model.Get("status"); status.Str() == "deprecated" {
		status.Named("disabled").Become(jsonc.NewBool(true))
	}
	for _, limit := range model.Get("limit").Members() {
		if value, ok := limit.Value().(float64); ok && value != math.Trunc(value) {
			limit.Become(jsonc.NewNumber(math.Trunc(value)))
		}
	}
}

// splitOptions makes options the owner's settings. For an OpenAI-compatible API, what the SDK does not know goes
// into the request's body instead.
func splitOptions(owner, options *jsonc.Node, compatible bool) {
	options.Key = "settings"
	known := []string{
		"apiKey", "baseURL", "headers", "body", "extraBody", "timeout", "chunkTimeout", "headerTimeout", "disabled",
		"reasoningEffort", "textVerbosity", "user", "strictJsonSchema",
	}
	body := jsonc.NewObject().Named("body")
	options.Children = slices.DeleteFunc(options.Children, func(option *jsonc.Node) bool {
		moves := compatible && !slices.Contains(known, option.Key)
		if moves {
			body.Children = append(body.Children, option)
		}
		return moves
	})
	if len(body.Children) > 0 {
		owner.Replace(options, options, body)
	}
}

// translateSource spreads a model's own "provider" over its package and its settings.
func translateSource(model, source *jsonc.Node) {
	if npm := source.Get("npm"); npm != nil {
		lift(model, source, "npm")
		translatePackage(model, npm)
	}
	if source.Get("api").Str() != "" {
		put(beside(model, source, "settings"), source.Remove("api"), "baseURL")
	}
	dissolveIfEmpty(model, source)
}

func dissolveIfEmpty(parent, member *jsonc.Node) {
	if member != nil && len(member.Children) == 0 {
		parent.Dissolve(member)
	}
}

func translateInterleaved(model *jsonc.Node) {
	switch interleaved := model.Get("interleaved"); {
	case interleaved.Is(jsonc.String):
		nest(model, "interleaved", "compatibility", "reasoningField")
	case interleaved.Is(jsonc.Object):
		put(beside(model, interleaved, "compatibility"), interleaved.Remove("field"), "reasoningField")
		dissolveIfEmpty(model, interleaved)
	}
}

func translateBlockBinding(model, options *jsonc.Node) {
	for _, key := range []string{"thinking", "reasoningConfig"} {
		if holder := options.Get(key); holder.Get("blockBinding").False() {
			put(beside(model, options, "compatibility"), holder.Remove("blockBinding"), "supportsThinkingBlockBinding")
			dissolveIfEmpty(options, holder)
		}
	}
}

// translateCapabilities writes out the defaults too, since v2's syntax takes a gap from the catalogue instead.
func translateCapabilities(model *jsonc.Node) {
	nest(model, "tool_call", "capabilities", "tools")
	modalities := model.Get("modalities")
	for _, key := range []string{"input", "output"} {
		if modalities.Get(key) != nil {
			put(beside(model, modalities, "capabilities"), modalities.Remove(key), key)
		}
	}
	dissolveIfEmpty(model, modalities)
	capabilities := model.Get("capabilities")
	for _, fallback := range []*jsonc.Node{
		jsonc.NewBool(true).Named("tools"),
		jsonc.NewArray(jsonc.NewString("text"), jsonc.NewString("image")).OneLine().Named("input"),
		jsonc.NewArray(jsonc.NewString("text")).OneLine().Named("output"),
	} {
		if capabilities != nil && capabilities.Get(fallback.Key) == nil {
			capabilities.Set(fallback.Key, fallback)
		}
	}
}

func translateCost(cost *jsonc.Node) {
	if cost == nil {
		return
	}
	large := cost.Remove("context_over_200k")
	prices := []*jsonc.Node{cost.Bare()}
	if large != nil {
		prices = append(prices, large)
	}
	for _, price := range prices {
		commentOut(price, "tier", "cache")
		cache := price.Ensure("cache").OneLine()
		put(cache, price.Remove("cache_read"), "read")
		put(cache, price.Remove("cache_write"), "write")
	}
	if large != nil {
		large.Set("tier",
			jsonc.NewObject(jsonc.NewString("context").Named("type"), jsonc.NewNumber(200_000).Named("size")).OneLine())
	}
	cost.Become(jsonc.NewArray(prices...))
}
