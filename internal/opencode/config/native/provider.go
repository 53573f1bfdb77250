package native

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
)

const openAICompatible = "@ai-sdk/openai-compatible"

// nativeProviderKeys returns pairs of a key that only v2's syntax has, and v1's counterpart.
func nativeProviderKeys() []string {
	return []string{
		"package", "npm", "settings", "options", "headers", "options.headers", "body", "options.body",
		"compatibility", "options.setCacheKey", "canonical", "id",
	}
}

func providerV1() shape {
	timeout := either(whole(1), off())
	options := open(fields{
		"apiKey": text(), "baseURL": text(), "enterpriseUrl": text(), "setCacheKey": boolean(), "timeout": timeout,
		"headerTimeout": timeout, "chunkTimeout": whole(1), "headers": record(text()), "body": record(anything),
	}, anything)
	return object(withForeign(fields{
		"api": literal(text()), "name": text(), "env": list(text()), "npm": literal(text()), "options": options,
		"id": dropped(text()), "whitelist": dropped(list(text())), "blacklist": dropped(list(text())),
		"models": record(providerModelV1()),
	}, nativeProviderKeys()...))
}

func providerV2() shape {
	return object(withForeign(fields{
		"canonical": text(), "name": text(), "env": list(text()), "package": text(), "compatibility": record(anything),
		"settings": record(anything), "headers": record(text()),
		"body": record(anything), "models": record(providerModelV2()),
		"id": dropped(anything), "whitelist": dropped(anything), "blacklist": dropped(anything),
	}, "npm", "package", "api", "settings.baseURL", "options", "settings"))
}

func translateProvider(provider *jsonc.Node) {
	commentOutForeign(provider, nativeProviderKeys()...)
	npm, hasAPI := provider.Get("npm").Str(), provider.Get("api").Str() != ""
	translatePackage(provider, provider.Get("npm"))
	if options := provider.Get("options"); options != nil {
		for _, key := range []string{"setCacheKey", "body", "headers"} {
			lift(provider, options, key)
		}
		nest(provider, "setCacheKey", "compatibility", "supportsPromptCacheKey")
		options.Key = "settings"
	}
	if hasAPI {
		nest(provider, "api", "settings", "baseURL")
	}
	for _, model := range provider.Get("models").Members() {
		translateProviderModel(model, npm)
	}
	switch provider.Key {
	case "azure-cognitive-services":
		translateAzure(provider, npm == openAICompatible && !hasAPI)
	case "google-vertex-anthropic":
		translateVertex(provider)
	}
}

// translatePackage turns the "npm" member of a provider or a model into its "package".
func translatePackage(owner, npm *jsonc.Node) {
	if npm.Str() == "" {
		owner.CommentOut(npm)
		return
	}
	name := strings.TrimPrefix(npm.Text, "aisdk:")
	if rest, ok := strings.CutPrefix(npm.Text, "@opencode-ai/ai/"); ok {
		name = "@opencode/ai/" + rest
	}
	if !strings.HasPrefix(name, "@opencode/ai/") {
		name = "aisdk:" + name
	}
	npm.Key, npm.Text = "package", name
}

// translateAzure moves the resource's name from the credentials, where v2's "azure" does not look, into the URL.
func translateAzure(provider *jsonc.Node, needsURL bool) {
	const resource = "AZURE_COGNITIVE_SERVICES_RESOURCE_NAME"
	env := provider.Get("env")
	for _, name := range slices.Clone(env.Items()) {
		if name.Text == resource {
			env.CommentOut(name)
		}
	}
	if needsURL {
		put(provider.Ensure("settings"),
			jsonc.NewString("https://${"+resource+"}.cognitiveservices.azure.com/openai"), "baseURL")
	}
}

// translateVertex moves the package to the models, since v2's "google-vertex" serves other models too.
func translateVertex(provider *jsonc.Node) {
	name := "aisdk:@ai-sdk/google-vertex/anthropic"
	if own := provider.Get("package"); own != nil {
		name = own.Text
		provider.CommentOut(own)
	}
	for _, model := range provider.Get("models").Members() {
		if model.Get("package") == nil {
			model.Set("package", jsonc.NewString(name))
		}
	}
}
