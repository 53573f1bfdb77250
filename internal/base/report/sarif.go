package report

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/term"
)

type object = map[string]any

// SARIF prints the findings as SARIF 2.1.0. A finding's id is its fingerprint.
func (r Report) SARIF(w *term.Writer) error {
	about := map[string]string{}
	maps.Copy(about, r.Rules)
	results := []object{}
	for _, f := range r.Findings {
		about[f.Rule] = cmp.Or(about[f.Rule], f.Rule)
		result := object{
			"ruleId":              f.Rule,
			"level":               f.Severity,
			"message":             sarifMessage(strings.Join(f.lines(), "\n")),
			"locations":           []object{r.sarifLocation(f.Place)},
			"partialFingerprints": object{"loreId/v1": f.ID},
		}
		var related []object
		for i, other := range f.Others() {
			location := r.sarifLocation(other)
			location["id"], location["message"] = i+1, sarifMessage(other.quoted())
			related = append(related, location)
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}

	rules := []object{}
	for _, rule := range slices.Sorted(maps.Keys(about)) {
		rules = append(rules, object{"id": rule, "shortDescription": object{"text": about[rule]}})
	}
	return w.JSON(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name": "lore", "version": r.Version, "informationUri": "https://github.com/lore/lore", "rules": rules,
				"language": "en-US",
			}},
			// Without a category of its own, each check's upload would close the alerts of the others.
			"automationDetails": object{"id": "lore " + r.Check + "/"},
			"language":          "en-US",
			"newlineSequences":  []string{"\r\n", "\n"},
			"results":           results,
		}},
	})
}

// sarifMessage escapes brackets, which make links even in a plain text message, and braces, which make placeholders.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

func (r Report) sarifLocation(p Place) object {
	uri := url.URL{Path: r.inCheckout(p.Path)}
	if isAbs(p.Path) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(p.Path, "/")}
	}
	region := object{"startLine": max(p.Line, 1)}
	if p.Text != "" {
		region["snippet"] = object{"text": term.Truncate(p.Text, maxQuote)}
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}
