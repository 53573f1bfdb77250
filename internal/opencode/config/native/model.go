package native

import (
	"strings"

	"github.com/lore/lore/internal/base/jsonc"
)

const modelForm = "provider/model"

// ProviderID returns v2's ID for a v1 provider.
func ProviderID(id string) string {
	switch id {
	case "azure-cognitive-services":
		return "azure"
	case "google-vertex-anthropic":
		return "google-vertex"
	}
	return id
}

// ModelName returns v2's spelling of a v1 model reference, and whether v2 accepts it.
func ModelName(reference string) (string, bool) {
	provider, model, _ := strings.Cut(reference, "/")
	return ProviderID(provider) + "/" + model, provider != "" && model != "" && !strings.Contains(reference, "#")
}

func isVariant(name string) bool { return name != "" && !strings.Contains(name, "#") }

// modelV1 is a v1 model reference. A bad one is dropped, whereas in v2's syntax it invalidates the whole entry.
func modelV1() shape {
	usable := scalar(jsonc.String, modelForm, func(n *jsonc.Node) bool {
		_, ok := ModelName(n.Text)
		return ok
	})
	return literal(either(usable, lost(Dropped, modelForm, text())))
}

// modelV2 reads either spelling of a model as {providerID, model, variant}.
func modelV2() shape {
	long := object(fields{"providerID": text(), "model": text(), "variant": text()}, "providerID", "model")
	return func(r *reader, path string, n *jsonc.Node) *jsonc.Node {
		if n.Is(jsonc.Object) {
			return long(r, path, n)
		}
		name, variant, hasVariant := strings.Cut(n.Str(), "#")
		_, ok := ModelName(name)
		if !ok || hasVariant && !isVariant(variant) {
			return r.fail(path, n, modelForm)
		}
		provider, model, _ := strings.Cut(name, "/")
		parts := jsonc.NewObject(jsonc.NewString(provider).Named("providerID"), jsonc.NewString(model).Named("model"))
		if hasVariant {
			parts.Set("variant", jsonc.NewString(variant))
		}
		parts.Key, parts.Line = n.Key, n.Line
		return parts
	}
}

// translateModel joins the model and the variant of an agent or a command.
func translateModel(entry *jsonc.Node) {
	model, variant := entry.Get("model"), entry.Get("variant")
	name, ok := ModelName(model.Str())
	if !ok {
		commentOut(entry, "model")
		return
	}
	if model.Text = name; isVariant(variant.Str()) {
		model.Text += "#" + variant.Text
		model.Adopt(entry.Remove("variant"))
	}
}
