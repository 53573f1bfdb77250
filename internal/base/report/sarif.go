package report

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/lore/lore/internal/base/term"
)

const homePage = "https://github.com/lore/lore"

type object = map[string]any

// SARIF prints the findings as SARIF 2.1.0. A finding's id is its fingerprint.
func (r Report) SARIF(w *term.Writer) error {
	about := map[string]string{}
	maps.Copy(about, r.Rules)
	results := []object{}
	for _, f := range r.Findings {
		about[f.Rule] = cmp.Or(about[f.Rule], f.Rule)
		results = append(results, r.sarifResult(f))
	}

	rules := []object{}
	for _, rule := range slices.Sorted(maps.Keys(about)) {
		text := object{"text": about[rule]}
		rules = append(rules, object{
			"id": rule, "shortDescription": text, "fullDescription": text,
			"help": object{"text": about[rule] + " See " + homePage + "#manual"},
		})
	}
	category := "lore " + r.Check
	if r.Folder != "" && r.Folder != "." {
		category += " " + r.Folder
	}
	return w.JSON(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name": "lore", "version": r.Version, "informationUri": homePage, "rules": rules,
				"language": "en-US",
			}},
			// Without a category of its own, the upload of each check and project would close the alerts of the others.
			"automationDetails": object{"id": category + "/"},
			"columnKind":        "unicodeCodePoints",
			"language":          "en-US",
			"newlineSequences":  []string{"\r\n", "\n"},
			"results":           results,
		}},
	})
}

func (r Report) sarifResult(f Finding) object {
	message := sarifMessage(strings.Join(f.lines(), "\n"))
	result := object{
		"ruleId": f.Rule, "level": f.Severity, "message": message, "locations": []object{r.sarifLocation(f.Place)},
		// Code scanning reads only the second.
		"partialFingerprints": object{"loreId/v1": f.ID, "primaryLocationLineHash": f.ID + ":1"},
	}
	var related []object
	for i, other := range f.Others() {
		location := r.sarifLocation(other)
		location["id"], location["message"] = i+1, sarifMessage(other.quoted())
		related = append(related, location)
		// Code scanning shows a related place only where the message links to it.
		message["text"] = fmt.Sprintf("%s\nSee [%s](%d).", message["text"], sarifMessage(other.String())["text"], i+1)
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if f.Fix != nil {
		result["fixes"] = []object{
			{"description": sarifMessage(f.Fix.Title), "artifactChanges": r.sarifChanges(f.Fix.Edits)},
		}
	}
	return result
}

// sarifChanges returns one change for each file. A fix's edits of one file stand together.
func (r Report) sarifChanges(edits []Edit) (changes []object) {
	for len(edits) > 0 {
		var replacements []object
		file := edits[0].Path
		for ; len(edits) > 0 && edits[0].Path == file; edits = edits[1:] {
			e := edits[0]
			replacements = append(replacements, object{
				"deletedRegion": object{
					"startLine": e.Line, "startColumn": e.Column, "endLine": e.EndLine, "endColumn": e.EndColumn,
				},
				"insertedContent": object{"text": e.New},
			})
		}
		changes = append(changes, object{"artifactLocation": r.sarifArtifact(file), "replacements": replacements})
	}
	return changes
}

// sarifMessage escapes brackets, which make links even in a plain text message, and braces, which make placeholders.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

func (r Report) sarifArtifact(file string) object {
	uri := url.URL{Path: r.inCheckout(file)}
	if isAbs(file) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}
	}
	return object{"uri": uri.String()}
}

// sarifLocation leaves out the end column of a place that is a whole line, which in SARIF means the line's end.
func (r Report) sarifLocation(p Place) object {
	line := max(p.Line, 1)
	region := object{"startLine": line, "startColumn": max(p.Column, 1), "endLine": max(p.EndLine, line)}
	if p.EndColumn > 0 {
		region["endColumn"] = p.EndColumn
	}
	if p.Text != "" {
		region["snippet"] = object{"text": term.Truncate(p.Text, maxQuote)}
	}
	return object{"physicalLocation": object{"artifactLocation": r.sarifArtifact(p.Path), "region": region}}
}
