package secret

import (
	"strings"
	"sync"
)

// A shape is a vendor's token format: a prefix, then at least min bytes of one class.
type shape struct {
	prefixes string // Separated by spaces.
	min      int
	body     func(byte) bool
	kind     string
}

// shapes lists the more specific of two prefixes first.
func shapes() []shape {
	upperOrDigit := func(c byte) bool { return isUpper(c) || isDigit(c) }
	return []shape{
		{"sk-ant-", 12, isName, "Anthropic API key"},
		{"sk-or-", 13, isName, "OpenRouter API key"},
		{"sk-", 16, isName, "API key"},
		{"ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, isName, "GitHub token"},
		{
			"glpat- glrt- gldt- glcbt- glffct- glft- glimt- glagent- gloas- glptt- glsoat- GR1348941", 20, isName,
			"GitLab token",
		},
		{"xoxa- xoxb- xoxp- xoxr- xoxs- xoxe- xapp-", 10, isName, "Slack token"},
		{"AKIA ASIA ABIA ACCA", 16, upperOrDigit, "AWS access key"},
		{"AIza", 30, isName, "Google API key"},
		{"GOCSPX-", 20, isName, "Google client secret"},
		{"ya29.", 30, isDotted, "Google access token"},
		{"sk_live_ sk_test_ rk_live_ rk_test_ sk_prod_ rk_prod_ whsec_", 16, isAlnum, "Stripe key"},
		{"npm_", 30, isAlnum, "npm token"},
		{"pypi-AgE", 30, isName, "PyPI token"},
		{"hf_ api_org_", 30, isAlnum, "Hugging Face token"},
		{"gsk_ xai- pplx- r8_ csk- fw_", 24, isAlnum, "API key"},
		{"nvapi- tvly- ctx7sk-", 24, isName, "API key"},
		{"lin_api_", 30, isAlnum, "Linear API key"},
		{"ntn_", 30, isAlnum, "Notion token"},
		{"figd_", 30, isName, "Figma token"},
		{"sbp_", 30, isAlnum, "Supabase token"},
		{"sb_secret_", 20, isName, "Supabase key"},
		{"sntrys_ sntryu_", 30, isBase64, "Sentry token"},
		{"dop_v1_ doo_v1_ dor_v1_", 40, isAlnum, "DigitalOcean token"},
		{"dckr_pat_", 20, isName, "Docker token"},
		{"shpat_ shpss_ shpca_ shppa_", 30, isAlnum, "Shopify token"},
		{"ATATT3", 40, isName, "Atlassian token"},
		{"hvs. hvb.", 24, isName, "Vault token"},
		{"SG.", 60, isDotted, "SendGrid key"},
		{"tskey-", 20, isName, "Tailscale key"},
		{"ops_eyJ", 40, isBase64, "1Password token"},
		{"ABSK", 100, isBase64, "Bedrock API key"},
		{"glc_ fm1a_ fm1r_ fm2_", 32, isBase64, kindToken},
		{
			"dapi p8e- ico- pnu_ pul- rdme_ rubygems_ CLOJARS_ dp.pt. dp.st. AKCp cmVmd EZAK EZTK", 32, isAlnum,
			kindToken,
		},
		{"shippo_live_ shippo_test_ EAAA EAAM EAAC fc- key-", 32, isAlnum, kindKey},
		{
			"glsa_ fo1_ fio-u- HRKU- PMAK- sgp_ sq0atp- sq0csp- xkeysib- tk-us- sha256~ duffel_live_ lsv2_ pcsk_",
			30, isName, kindToken,
		},
		{"pscale_tkn_ pscale_pw_ pscale_oauth_ dt0c01.", 32, isDotted, kindToken},
		{"LTAI NRAK- sm_aat_ sm_pat_ sm_sat_", 16, isAlnum, kindKey},
		{"AGE-SECRET-KEY-1", 50, isAlnum, "age private key"},
	}
}

// shapesByInitial holds one entry for each prefix, under its first byte.
var shapesByInitial = sync.OnceValue(func() *[256][]shape {
	var table [256][]shape
	for _, s := range shapes() {
		for prefix := range strings.FieldsSeq(s.prefixes) {
			table[prefix[0]] = append(table[prefix[0]], shape{prefix, s.min, s.body, s.kind})
		}
	}
	return &table
})

// token matches a known format at the word text[at:wordEnd]. A long run that fails is stepped over whole, which keeps
// the scan linear.
func token(text string, at, wordEnd int) (match Match, next int) {
	if wordEnd-at < 8 && (wordEnd == len(text) || text[wordEnd] == ' ') {
		return Match{}, wordEnd // Nearly every word of prose.
	}
	if strings.HasPrefix(text[at:], "eyJ") {
		return jwt(text, at)
	}
	for _, s := range shapesByInitial()[text[at]] {
		start, ok := afterPrefix(text, at, s.prefixes)
		if !ok {
			continue
		}
		end := span(text, start, s.body)
		body := strings.TrimRight(text[start:end], ".")
		switch {
		case len(body) < s.min:
			return Match{}, wordEnd
		case isMasked(body) || isPhrase(body) || strings.HasPrefix(text[start+len(body):], "..."):
			return Match{}, end
		}
		return Match{Start: at, End: start + len(body), Kind: s.kind}, end
	}
	return Match{}, wordEnd
}

// afterPrefix returns where a prefix ends, if the text has it at a position. Markdown may escape its underscores.
func afterPrefix(text string, at int, prefix string) (end int, ok bool) {
	for i := range len(prefix) {
		if prefix[i] == '_' && strings.HasPrefix(text[at:], `\`) {
			at++
		}
		if at == len(text) || text[at] != prefix[i] {
			return 0, false
		}
		at++
	}
	return at, true
}

// isPhrase reports whether a token's body is words, as in "sk-learn-compatible-estimators".
func isPhrase(body string) bool {
	return strings.ContainsAny(body, "-_") && count(body, isDigit)+count(body, isUpper) == 0
}

func jwt(text string, at int) (match Match, next int) {
	next = span(text, at, isDotted)
	value := strings.TrimRight(text[at:next], ".")
	parts := strings.SplitN(value, ".", 3)
	if len(parts) < 3 || len(parts[0]) < 10 || len(parts[1]) < 10 || len(parts[2]) < 10 || isMasked(parts[2]) {
		return Match{}, next
	}
	return Match{Start: at, End: at + len(value), Kind: kindJWT}, next
}

// webhook matches the path of a chat webhook, which is all that one needs to post.
func webhook(text string, at int) Match {
	for _, prefix := range []string{"hooks.slack.com/services/", "hooks.slack.com/workflows/",
		"hooks.slack.com/triggers/", "discord.com/api/webhooks/"} {
		if !strings.HasPrefix(text[at:], prefix) {
			continue
		}
		start := at + len(prefix)
		end := span(text, start, func(c byte) bool { return isName(c) || c == '/' })
		if end-start >= 32 && !isMasked(text[start:end]) {
			return Match{Start: start, End: end, Kind: "webhook address"}
		}
	}
	return Match{}
}

const pemBegin = "-----BEGIN "

// privateKey matches a PEM block from its first line to its last, or to the end of its data when it is cut short.
func privateKey(text string, at int) Match {
	start := at + len(pemBegin)
	start = span(text, start, func(c byte) bool { return isAlnum(c) || c == ' ' })
	if !strings.Contains(text[at:start], "PRIVATE KEY") || !strings.HasPrefix(text[start:], "-----") {
		return Match{}
	}
	start += len("-----")
	body, rest, _ := strings.Cut(text[start:], "-----")
	dataEnd := endOfData(body)
	if dataEnd == 0 {
		return Match{}
	}
	label, _, ok := strings.Cut(rest, "-----")
	if ok && strings.HasPrefix(label, "END ") && len(label) < 40 {
		return Match{Start: at, End: start + len(body) + len("-----"+label+"-----"), Kind: "private key"}
	}
	return Match{Start: at, End: start + dataEnd, Kind: "private key"}
}

// endOfData returns the end of the first group of long base64 lines in a PEM body, or 0 when there is none.
func endOfData(body string) (end int) {
	const minLine, maxGap = 20, 160 // The gap leaves room for the headers of an encrypted key.
	for at := 0; at < len(body) && at-end < maxGap; at++ {
		next := span(body, at, isBase64)
		if next-at >= minLine && !isMasked(body[at:next]) {
			end = next
		}
		at = next
	}
	return end
}
