package jsonc

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var samples = []string{
	`{}`,
	"\uFEFF{\r\n\t\"a\": 1, // one  \r\n\r\n\t/* two */ \"b\" : [1,2 , ],\r\n}",
	"// head\n{ \"a\": {env:PORT}, \"b\": \"{file:./x} \\u00e9\" } // caf\xe9",
	"{\r\"a\": 1 // old Mac\r, \"b\": { /* none */ }\r}\r",
	"[ // open\n  1\n  // close\n]\n",
	`{"a" /* x */ : /* y */ {"b": 1 /* z */}, "a": null}`,
}

func parse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return doc
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"é\": 1 \"b\": 2}":     "line 2, column 10: invalid character",
		"\uFEFF{\r\n\"a\": s3cret}":   "line 2, column 6: not a value",
		"{\"a\": \"s3cret\n, \"b\"}":  "line 1, column 7: a string that is not closed",
		"{\"a\": [1":                  "line 1, column 9: the text ends too soon",
		"":                            "line 1, column 1: the text ends too soon",
		"\xff\xfe{\x00}\x00":          "line 1, column 1: the text is UTF-16",
		strings.Repeat("[", 1<<20):    "line 1, column 101: past the nesting limit",
		"{\"a\": 1} /* s3cret":        "line 1, column 10: the text ends too soon",
		"{\"a\": {env:X, \"b\": 1}\n": "line 1, column 8: not a value",
	} {
		_, err := Parse([]byte(text))
		_, ok := errors.AsType[*SyntaxError](err)
		if !ok || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestMembersFollowJavaScript(t *testing.T) {
	var got []string
	for _, member := range parse(t, `{"b":1, "42":2, "007":3, "b":4, "7":5, "4294967295":6}`).Root.Members() {
		got = append(got, member.Key+"="+member.Text)
	}
	if want := "7=5 42=2 b=4 007=3 4294967295=6"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestEdits(t *testing.T) {
	for name, test := range map[string]struct {
		before string
		edit   func(root *Node)
		after  string
	}{
		"set and rename": {
			"{\n  \"a\": \"x\", // why\n  \"b\": 1\n}",
			func(root *Node) { root.Set("a", NewString("<y>")); root.Get("b").Key = "c" },
			"{\n  \"a\": \"<y>\", // why\n  \"c\": 1\n}",
		},
		"add with tabs and CRLF": {
			"{\r\n\t\"a\": 1 // last\r\n}",
			func(root *Node) { root.Ensure("b").Set("c", NewObject(NewBool(true).Named("d")).OneLine()) },
			"{\r\n\t\"a\": 1, // last\r\n\t\"b\": {\r\n\t\t\"c\": { \"d\": true }\r\n\t}\r\n}",
		},
		"add to an empty object": {
			"{}\n",
			func(root *Node) { root.Set("a", NewNumber(1)) },
			"{\n  \"a\": 1\n}\n",
		},
		"remove on one line": {
			`{"a": 1, "b": 2, "a": 3}`,
			func(root *Node) { root.Remove("a") },
			`{"b": 2}`,
		},
		"remove the last": {
			"{\n  \"a\": 1,\n  // about b\n  \"b\": 2 // b\n}",
			func(root *Node) { root.Remove("b") },
			"{\n  \"a\": 1\n}",
		},
		"move deeper": {
			"{\n  // about a\n  \"a\": {\n    \"x\": 1, // x\n\n    \"y\": 2\n  }, // a\n}",
			func(root *Node) { root.Ensure("in").Set("a", root.Remove("a")) },
			"{\n  \"in\": {\n    // about a\n    \"a\": {\n      \"x\": 1, // x\n\n      \"y\": 2\n    } // a\n  },\n}",
		},
		"adopt comments": {
			`{"a": /* gone */ 1, "b": 2}`,
			func(root *Node) { root.Get("b").Adopt(root.Remove("a")) },
			"{\n  /* gone */\n  \"b\": 2\n}",
		},
	} {
		doc := parse(t, test.before)
		test.edit(doc.Root)
		if got := string(doc.Bytes()); got != test.after {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, test.after)
		}
	}
}

// FuzzParse checks that a text is printed back unchanged, and that shuffling its tree loses no value or comment.
func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		if _, err := Parse([]byte(sample)); err != nil {
			f.Errorf("%q: %v", sample, err)
		}
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse([]byte(text))
		if err != nil || strings.Count(text, "[")+strings.Count(text, "{") >= MaxDepth {
			return
		}
		if got := string(doc.Bytes()); got != text {
			t.Fatalf("printed %q as %q", text, got)
		}
		for _, node := range doc.Root.All() {
			slices.Reverse(node.Children)
		}
		if children := doc.Root.Children; len(children) > 1 {
			doc.Root.Children = []*Node{children[0], NewArray(children[1:]...).OneLine().Named("moved")}
		}
		again := parse(t, string(doc.Bytes()))
		if !reflect.DeepEqual(again.Root.Value(), doc.Root.Value()) ||
			len(again.Root.Comments()) != len(doc.Root.Comments()) {
			t.Fatalf("%q became %q", text, doc.Bytes())
		}
	})
}
